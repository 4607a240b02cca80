import { executeSearch } from "../search/engine.js";

export default executeSearch;
