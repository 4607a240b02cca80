// The constants are written into the code when a site is built; see scripts.py.

/** For each tool of the page: its definition, its reply if its module does not load, and its head start. */
declare const TOOLS: [ToolDefinition, object, (() => unknown)?][];
declare const VERSION: string;
declare const DATA_LAYER: string;
declare const FORMAT: number;
declare const OPTIONS: PrefillForm[];
declare const TOOL: {
  name: string;
  schema: Schema;
  text: boolean;
  clamped: string[];
  covers: boolean;
  siblings: Record<string, string | undefined>;
  options: Json;
};

// biome-ignore lint/suspicious/noExplicitAny: the shape of parsed JSON is known only to its reader
type Json = any;

interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean;
  items?: Schema;
  enum?: Json[];
  default?: Json;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
}

interface CallOptions {
  signal?: AbortSignal;
}

interface ToolDefinition {
  name: string;
  execute?: (input: Json, options?: CallOptions) => Promise<Json>;
}

interface ModelContext {
  registerTool(tool: ToolDefinition, options: CallOptions): unknown;
  unregisterTool?(name: string): unknown;
}

interface PrefillForm {
  fields: string[];
  query: Record<string, string>;
  carry: "fragment" | "query";
  compose: string | null;
}

/** webmcp/site.json. Past `total`, each key tells how to find one table's files; see index/. */
interface Manifest {
  format: number;
  data: string;
  url: string;
  total: number;
  terms: string;
  passages: number;
  spelling: number;
  reading: number;
  listing: number;
  sets: number;
  years: [year: number, count: number][];
  stopWords: string[];
  otherStemmers: boolean;
}
