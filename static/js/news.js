import "./actions.js";
import "./attention.js";
import "./keys.js";
