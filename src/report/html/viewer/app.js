// Holds the state, recomputes what a change makes stale, and hands the results to the views.

import { showChip, showFilters, showHeader, showMatched, showViews } from "./controls.js";
import { kindOf, makeBriefName, makeChange, methodAt, valueAndShare } from "./describe.js";
import { byId, fill, make, makeButton } from "./dom.js";
import { Flame } from "./flame.js";
import { formatShare } from "./format.js";
import { Measure } from "./measure.js";
import { Methods } from "./methods.js";
import { Palette } from "./palette.js";
import { showRuntime } from "./runtime.js";
import { compileQuery, findMatches } from "./search.js";
import { NO_METHOD, Stacks } from "./stacks.js";
import { partsOf, readState, saveState, threadsOf } from "./state.js";
import { Strip } from "./strip.js";
import { Tree } from "./tree.js";
/** @import { Profile, ProfileEvent } from "./profile.js" */
/** @import { Matches } from "./search.js" */
/** @import { State } from "./state.js" */

/** @type {ProfileEvent} For a recording of collections or compilations alone. */
const NO_EVENT = {
    name: "",
    unit: "count",
    title: "",
    counted: "samples",
    leaves: "",
    busy: "",
    hasStates: false,
    approximate: false,
    rows: { stack: [], thread: [], bucket: [], part: [], value: [], count: [] },
};

export class App {
    /** @param {Profile} profile */
    constructor(profile) {
        this.profile = profile;
        this.state = readState(profile, location.hash.slice(1));
        this.palette = new Palette();
        this.stacks = new Stacks(profile, this.state);
        this.measure = this.#measure();
        this.tree = new Tree(this.measure, this.state.inverted, this.state.focus);
        this.matches = this.#search();
        this.strip = new Strip(profile, (range) => this.update({ range }));
        this.flame = new Flame(this.tree, this.palette, () => this.#showSelection());
        this.methods = new Methods((focus, inverted) => this.focusOn(focus, inverted));
        showHeader(profile);
        this.#show(true);
    }

    /** @param {Partial<State>} changes */
    update = (changes) => {
        const state = Object.assign(this.state, changes);
        /** @param {(keyof State)[]} keys */
        const changed = (...keys) => keys.some((key) => key in changes);
        const parts = Object.keys(partsOf(this.profile, state.event));
        if (!parts.includes(state.part)) state.part = parts[0];

        const filtered = changed("hidden", "addresses", "event", "part", "thread", "range");
        if (changed("hidden", "addresses")) this.stacks = new Stacks(this.profile, state);
        if (filtered) this.measure = this.#measure();
        if (filtered || changed("inverted", "focus"))
            this.tree = new Tree(this.measure, state.inverted, state.focus);
        if (filtered || changed("search")) this.matches = this.#search();
        if (changed("search")) this.methods.chosen = NO_METHOD;
        saveState(this.profile, state);
        this.#show(filtered);
    };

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
        const { view, search, focus, range } = this.state;
        if (view === "flame" && this.flame.zoomed.parent) this.flame.zoomTo(this.tree.root);
        else if (search) this.update({ search: "" });
        else if (focus !== NO_METHOD) this.update({ focus: NO_METHOD });
        else if (range) this.update({ range: undefined });
    }

    #measure() {
        const { profile, state } = this;
        const event = profile.events.find(({ name }) => name === state.event) ?? NO_EVENT;
        return new Measure(profile, this.stacks, event, {
            threads: threadsOf(profile, state.thread),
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
        showViews(profile, state, this.update);
        showMatched(measure, matches, state.search);
        this.strip.show(measure, this.palette, matches);
        this.flame.show(this.tree, this.palette, matches);
        if (state.view === "methods") this.methods.show(measure, matches);
        if (state.view === "runtime") showRuntime(profile, measure.filter.range);
        byId("nothing").hidden = state.view !== "flame" || this.tree.root.value > 0;
        this.#showSelection();
    }

    #showSelection() {
        const { measure, flame } = this;
        const inFlame = this.state.view === "flame";
        const zoom = formatShare(flame.zoomed.value, measure.whole.value);
        showChip("unzoom", inFlame && flame.zoomed.depth > 0 && `Zoomed to ${zoom}`, () =>
            flame.zoomTo(this.tree.root),
        );
        const frame = inFlame ? flame.selected : undefined;
        if (!frame) {
            const hint =
                inFlame && "Click a frame to zoom. Drag in the time strip to select a range.";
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
            make("span.clip", makeBriefName(method.name, kindOf(method, frame))),
            make("b", valueAndShare(measure, frame.value)),
            this.profile.comparison && makeChange(measure, frame),
            isMethod && makeButton("button.link", focus, "Focus"),
            isMethod && makeButton("button.link", neighbours, "Callers and callees"),
        );
    }
}
