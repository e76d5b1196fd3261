import js from "@eslint/js";
import globals from "globals";

// The scripts that are older than this check. Add none: every new file is linted.
const unlinted = [
  "src/urform/report/static/{dialects,dictionary}.js",
  "src/urform/report/static/scripts/{dom,evidence,model,overview,report,router,set_card,sounds}.js",
  "src/urform/report/static/scripts/{doubts,laws,patterns,sets,tree}_view.js",
  "src/urform/report/static/spelling/{elements,histogram,measures,page,plot,scaling,tables}.js",
  "src/urform/workbench/static/{app,controls,importer,server,updating}.js",
  "src/urform/workbench/static/views/{alignment_editor,candidates,changes,cognates,files,history}.js",
  "src/urform/workbench/static/views/{laws,pivot,pivot_checks,review,tree,words}.js",
];

export default [
  { ignores: [".venv/", ...unlinted] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
