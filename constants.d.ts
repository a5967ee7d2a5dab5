// Constants that the build fills in.

declare const REQBANK_VERSION: string;

/** The folder that holds the built files. */
declare const BUILD_DIRECTORY: string;

/** Changes with anything that could change a bundle's bytes, even where the version does not. */
declare const COMPILER_FINGERPRINT: string;
