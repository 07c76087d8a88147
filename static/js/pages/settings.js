/** The settings page. */

import { mountSettings } from "../preferences.js";

mountSettings();
