import { startGame } from "./game.js";
import { startHome } from "./home.js";
import { startSettings } from "./settings.js";

startSettings();
if (location.pathname === "/") startHome();
else startGame(location.pathname);
