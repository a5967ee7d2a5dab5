import type { Layout } from '../semantic/layout.js';
import type { Outlines, Resolver } from '../semantic/modules.js';
import type { Node } from '../tree/node.js';
import type { Builder } from './builder.js';

/** What it takes to follow calls and values through a language. */
export interface FlowLanguage {
  /** Writes a file's top-level code. */
  lower(root: Node, builder: Builder, path: string): void;
  /** Where to look for a member of a module. Without it, in whatever files the specifier resolves to. */
  locate?(project: SourceFiles, importer: string, specifier: string, member: string): Location;
  /** Whether a file may hold a subtype of the type, with that method. It errs towards yes. */
  mayImplement(text: string, type: string, method: string): boolean;
  /** A type has an interface by having its methods, without naming it. */
  isStructural?: boolean;
}

/** The files of one module system. */
export interface SourceFiles {
  layout: Layout;
  resolve: Resolver;
  outlines: Outlines;
}

export interface Location {
  /** The files that may have it as a global. None, for a module outside the project. */
  files: string[];
  /** Where none has, it is the module with this specifier: a Python submodule, or a Go import by its package's name. */
  submodule?: string;
}
