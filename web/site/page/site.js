// The static site's way into the page. The order matters: the page asks as soon as it is loaded.

import "./start.js";
import "./main.js";
