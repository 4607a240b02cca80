// The bundler makes this module from index/format.py, which has the values and their reasons.

export const FORMAT: number;
export const MANIFEST: string;
