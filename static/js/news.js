import "./actions.js";
import "./attention.js";
