// The kernel's only imports. `reqbank compile` defines both, so a bundle has none.

export declare function tablesLength(): i32;
export declare function copyTables(destination: usize): void;
