// How to play.

import { guide } from "../rules-text.js";
import { setPaperPage } from "../shell.js";

export const show = async () => setPaperPage("How to play", await guide());
