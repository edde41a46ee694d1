import { startGame } from "./game.js";
import { startHome } from "./home.js";
import { loadPhrases } from "./language.js";
import { memory } from "./memory.js";
import { startSettings } from "./settings.js";
import { startStudy } from "./study.js";
import { ignoreDoubleTaps } from "./taps.js";

await loadPhrases(memory.language);
ignoreDoubleTaps();
startSettings();
const path = location.pathname;
if (path === "/") await startHome();
else if (path.startsWith("/study/")) startStudy(path);
else startGame(path);
