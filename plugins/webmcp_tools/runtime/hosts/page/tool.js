// webmcp/tool-NAME.js: what the first call of a tool loads.

import { execute } from "./host.js";

export default execute;
