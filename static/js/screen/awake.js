// A tablet that serves as the big screen must not sleep. A TV that cannot run this has no need to.
import { keepAwake } from "../table/awake.js";

const notice = /** @type {HTMLElement} */ (document.getElementById("sleep"));

if ("wakeLock" in navigator) keepAwake(true, (line) => (notice.textContent = line));
