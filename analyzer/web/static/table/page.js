// @ts-check
// The Real table page: four tools for a game with real tiles or cards, under one set of rules.
/** @import { Facts, Rules } from "../analyze/types.js" */
import { mount, Shell } from "../analyze/shell.js";
import { button, el, recall, remember, setChildren } from "../common/dom.js";
import { writeAddress } from "../common/http.js";
import { say } from "../common/say.js";
import { guardDoubleTaps } from "../common/taps.js";
import { CheckTool } from "./check.js";
import { RepairTool } from "./repair.js";
import { ScorePad } from "./score-pad.js";
import { Timer } from "./timer.js";

/** @typedef {"check" | "repair" | "score" | "timer"} ToolName */

const addressKey = (/** @type {string} */ key) => new URLSearchParams(location.search).get(key);

export class TablePage extends Shell {
  path = location.pathname;
  /** @type {ToolName} */
  tool = recall("localStorage", "table tool", "check");
  redraw = () => this.draw();

  /** @param {Facts} facts */
  constructor(facts) {
    super(facts);
    /** @type {Rules} */
    this.rules = recall("localStorage", "table rules", { rules: facts.lastGame, house: "" });
    this.guard = guardDoubleTaps(this.root);
    /** @type {{ check: CheckTool, repair: RepairTool, score: ScorePad, timer: Timer }} */
    this.tools = {
      check: new CheckTool(this),
      repair: new RepairTool(this),
      score: new ScorePad(this, addressKey("evening")),
      timer: new Timer(this),
    };
    /** @type {[ToolName, string][]} */
    const labels = [
      ["check", say("Is it legal?")],
      ["repair", say("Put it right")],
      ["score", say("Score pad")],
      ["timer", say("Timer")],
    ];
    this.tabs = labels.map(([name, label]) => button(label, () => this.open(name), "", { name }));
    this.place = el("div");
    this.root.append(el("nav.switches.tools", {}, this.tabs), this.place);
    this.onPaste((photo) => this.tool !== "timer" && this.tools[this.tool].paste(photo));
    addEventListener("popstate", () => this.receive(this.facts), { signal: this.closing.signal });
  }

  /** @param {Facts} facts */
  receive(facts) {
    super.receive(facts);
    if (location.pathname !== this.path) return;
    const named = this.tabs.find(({ name }) => name === addressKey("tool"));
    this.tool = named?.name ?? this.tool;
    this.takeAnalyzed();
    const order = /** @type {Rules | null} */ (this.takeOrder());
    if (order) this.useRules(order);
    if (order && this.tool === "score") this.tools.score.useRules(order);
    this.open(this.tool);
  }

  /** A table that is new in Analyze need not be entered again. */
  takeAnalyzed() {
    const analyzed = recall("sessionStorage", "analyzed", null);
    const taken = recall("sessionStorage", "taken from analyze", null);
    if (!analyzed?.table || JSON.stringify(analyzed) === JSON.stringify(taken)) return;
    remember("sessionStorage", "taken from analyze", analyzed);
    this.useRules(analyzed);
    this.tools.check.startFrom(analyzed.table);
    this.tools.repair.startFrom(analyzed.table, analyzed.hand);
  }

  /** @param {Rules} chosen */
  useRules({ rules, house }) {
    this.rules = { rules, house };
    remember("localStorage", "table rules", this.rules);
  }

  /** @param {ToolName} tool */
  open(tool) {
    this.tool = tool;
    remember("localStorage", "table tool", tool);
    this.draw();
  }

  draw() {
    const { tool, tools } = this;
    if (location.pathname !== this.path) return;
    for (const entry of [...tools.check.entries, tools.repair.entry]) entry.shareRules();
    for (const tab of this.tabs) tab.ariaPressed = String(tab.name === tool);
    setChildren(this.place, [tools[tool].root]);
    tools[tool].draw();
    this.root.ariaBusy = String(tools[tool].isBusy);
    const evening = tool === "score" && tools.score.id;
    writeAddress(evening ? { tool, evening } : { tool });
    if (tool === "score") this.tellRules(tools.score.rules);
    else this.tellRules(tool === "timer" ? null : this.rules);
  }
}

/** @param {import("../analyze/shell.js").Component} component */
export default (component) => mount(component, TablePage);
