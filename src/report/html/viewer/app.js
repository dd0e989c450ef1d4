// Holds the state, recomputes what a change makes stale, and hands the results to the views.

import { showChip, showFilters, showHeader, showMatched, showViews } from "./controls.js";
import { Counters } from "./counters.js";
import { kindOf, makeBriefName, makeChange, methodAt, valueAndShare } from "./describe.js";
import { byId, fill, make, makeButton } from "./dom.js";
import { Flame } from "./flame.js";
import { formatShare } from "./format.js";
import { groupsOf } from "./groups.js";
import { Measure } from "./measure.js";
import { Methods } from "./methods.js";
import { Palette } from "./palette.js";
import { explainTrace } from "./pickers.js";
import { RequestTables, showOpenRequest } from "./requests.js";
import { showRuntime } from "./runtime.js";
import { compileQuery, findMatches } from "./search.js";
import { shownEvent } from "./shown-event.js";
import { NO_METHOD, Stacks } from "./stacks.js";
import { partsOf, readState, saveState, threadsOf } from "./state.js";
import { Strip } from "./strip.js";
import { Tree } from "./tree.js";
import { wordsOf } from "./words.js";
/** @import { Profile } from "./profile.js" */
/** @import { Matches } from "./search.js" */
/** @import { State } from "./state.js" */

export class App {
    /** @type {{state: Partial<State>, row: Element | null} | undefined} As a request was opened. */
    #list;

    /** @param {Profile} profile */
    constructor(profile) {
        this.profile = profile;
        this.state = readState(profile, location.hash.slice(1));
        this.palette = new Palette();
        this.shown = shownEvent(profile, this.state);
        this.stacks = new Stacks(profile, this.shown.tree, this.state);
        this.measure = this.#measure();
        this.tree = new Tree(this.measure, this.state.inverted, this.state.focus);
        this.matches = this.#search();
        this.strip = new Strip(profile, (range) => this.update({ range }));
        this.counters = new Counters(profile, this.strip);
        this.flame = new Flame(this.tree, this.palette, () => this.#showSelection());
        this.methods = new Methods((focus, inverted) => this.focusOn(focus, inverted));
        this.requests =
            profile.requests &&
            new RequestTables(profile, profile.requests, this.update, (request) =>
                this.openRequest(request),
            );
        showHeader(profile);
        this.#show(true);
    }

    /**
     * @param {Partial<State>} changes
     * @param {boolean} isNewEntry As for `saveState`.
     */
    update = (changes, isNewEntry = false) => {
        changes = this.#complete(changes);
        const state = Object.assign(this.state, changes);
        /** @param {(keyof State)[]} keys */
        const changed = (...keys) => keys.some((key) => key in changes);
        const parts = Object.keys(partsOf(this.profile, state.event));
        if (!parts.includes(state.part)) state.part = parts[0];

        const reshaped = changed("event", "request", "physical", "by");
        const refolded = changed("hidden", "addresses");
        const filtered =
            reshaped || refolded || changed("part", "thread", "route", "trace", "range");
        if (reshaped) this.shown = shownEvent(this.profile, state);
        if (refolded || this.shown.tree !== this.stacks.tree)
            this.stacks = new Stacks(this.profile, this.shown.tree, state);
        if (filtered) this.measure = this.#measure();
        if (filtered || changed("inverted", "focus"))
            this.tree = new Tree(this.measure, state.inverted, state.focus);
        if (filtered || changed("search")) this.matches = this.#search();
        if (changed("search")) this.methods.chosen = NO_METHOD;
        saveState(this.profile, state, isNewEntry);
        this.#show(filtered);
    };

    /**
     * The tables of requests go with their event, and with no request open.
     * @param {Partial<State>} changes
     * @returns {Partial<State>}
     */
    #complete(changes) {
        const { view, request } = this.state;
        if (changes.view === "requests")
            return {
                ...(request > 0 && this.#list?.state),
                event: "request",
                request: 0,
                ...changes,
            };
        if (changes.event === "request" && !request) return { view: "requests", ...changes };
        return changes.event && view === "requests" ? { view: "flame", ...changes } : changes;
    }

    /**
     * Shows all of one request's elapsed time.
     * @param {number} request
     */
    openRequest(request) {
        const { range, thread, focus } = this.state;
        this.#list = { state: { range, thread, focus }, row: document.activeElement };
        const whole = { range: undefined, thread: "", focus: NO_METHOD };
        this.update({ request, event: "request", view: "flame", ...whole }, true);
        this.flame.zoomTo(this.tree.root);
        byId("open-request").scrollIntoView({ block: "nearest" });
        byId("flame").focus({ preventScroll: true });
    }

    closeRequest() {
        this.update({ view: "requests" });
        const row = this.#list?.row;
        (row instanceof HTMLElement && row.isConnected ? row : byId("requests")).focus();
    }

    /** Paints everything again in the document's present theme. */
    retheme() {
        this.palette = new Palette();
        this.#show(false);
    }

    /** The method that is selected in the current view, or NO_METHOD. */
    get selectedMethod() {
        if (this.state.view === "methods") return this.methods.current;
        return this.flame.selected?.method ?? NO_METHOD;
    }

    /**
     * @param {number} focus
     * @param {boolean} inverted
     */
    focusOn(focus, inverted) {
        this.update({ view: "flame", focus, inverted });
        byId("flame").focus();
    }

    /** @param {number} method */
    showNeighbours(method) {
        this.methods.chosen = method;
        this.update({ view: "methods" });
    }

    /** Undoes the innermost of the things that narrow the view. */
    stepBack() {
        const { view, search, focus, range, request, trace, route } = this.state;
        const hasStacks = view !== "requests" && view !== "counters";
        if (view === "flame" && this.flame.zoomed.parent) this.flame.zoomTo(this.tree.root);
        else if (hasStacks && search) this.update({ search: "" });
        else if (hasStacks && focus !== NO_METHOD) this.update({ focus: NO_METHOD });
        else if (range) this.update({ range: undefined });
        else if (request) this.closeRequest();
        else if (trace) this.update({ trace: "" });
        else if (route) this.update({ route: "" });
    }

    #measure() {
        const { profile, state } = this;
        const { event } = this.shown;
        return new Measure(profile, this.stacks, event, {
            threads: threadsOf(profile, event.hasThreads ? state.thread : ""),
            groups: groupsOf(profile, state),
            part: partsOf(profile, state.event)[state.part],
            range: state.range ?? [0, profile.buckets],
        });
    }

    /** @returns {Matches | undefined} */
    #search() {
        if (!this.state.search) return undefined;
        try {
            return findMatches(this.measure, compileQuery(this.state.search));
        } catch (error) {
            if (error instanceof SyntaxError) return undefined;
            throw error;
        }
    }

    /** @param {boolean} filtered Whether the sums are new. */
    #show(filtered) {
        const { profile, state, measure, matches } = this;
        if (filtered) showFilters(measure, state, this.update);
        showOpenRequest(profile, state.request, () => this.closeRequest());
        showViews(measure, state, this.update);
        showMatched(measure, matches, state.search);
        this.strip.show(measure, this.palette, matches);
        this.flame.show(this.tree, this.palette, matches);
        if (state.view === "methods") this.methods.show(measure, matches);
        if (state.view === "runtime") showRuntime(profile, measure.filter.range);
        if (state.view === "counters") this.counters.show(this.palette, measure.filter.range);
        if (state.view === "requests") this.requests?.show(state);
        byId("nothing").textContent =
            explainTrace(profile, state) ?? "Nothing was recorded in this selection.";
        byId("nothing").hidden = state.view !== "flame" || this.tree.root.value > 0;
        this.#showSelection();
    }

    #showSelection() {
        const { measure, flame } = this;
        const words = wordsOf(this.profile);
        const inFlame = this.state.view === "flame";
        const zoom = formatShare(flame.zoomed.value, measure.whole.value);
        showChip("unzoom", inFlame && flame.zoomed.depth > 0 && `Zoomed to ${zoom}`, () =>
            flame.zoomTo(this.tree.root),
        );
        const frame = inFlame ? flame.selected : undefined;
        if (!frame) {
            const hint = inFlame && words.hint;
            return void fill(
                byId("selected"),
                make("span.faint.clip", !this.profile.comparison && hint),
            );
        }
        const method = methodAt(this.profile, frame.method);
        const isMethod = frame.method !== NO_METHOD;
        const focus = () => this.focusOn(frame.method, this.state.inverted);
        const neighbours = () => this.showNeighbours(frame.method);
        fill(
            byId("selected"),
            make("span.clip", makeBriefName(method, kindOf(method, frame))),
            make("b", valueAndShare(measure, frame.value)),
            this.profile.comparison && makeChange(measure, frame),
            isMethod && makeButton("button.link", focus, "Focus"),
            isMethod && makeButton("button.link", neighbours, words.neighbours),
        );
    }
}
