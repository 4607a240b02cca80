// Untyped on purpose, so that the type check needs neither the peers nor Node's types installed.
declare module "node:*";
declare module "lunr";
declare module "minisearch";
declare module "stemmer";
