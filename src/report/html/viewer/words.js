// The words that differ between a profile of code and a snapshot of a heap. Touches no document.

/** @import { Kind, Profile } from "./profile.js" */

const CODE_WORDS = {
    flame: "Flame graph",
    methods: "Methods",
    method: "Method",
    total: "Total",
    callers: "Callers",
    callees: "Callees",
    callersOf: "Callers of",
    neighbours: "Callers and callees",
    steady: "Within noise",
    hint: "Click a frame to zoom. Drag in the time strip to select a range.",
    /** @type {Partial<Record<Kind, string>>} For the legend, where they are not the kind's own. */
    kinds: {},
};

/** @type {typeof CODE_WORDS} */
const HEAP_WORDS = {
    flame: "Retainers",
    methods: "Types",
    method: "Type",
    total: "Size",
    callers: "Held by",
    callees: "Holds",
    callersOf: "Holders of",
    neighbours: "Holders and contents",
    steady: "Unchanged",
    hint: "Each frame keeps alive what is under it. Click one to zoom.",
    kinds: { type: "Roots", managed: "Your types", runtime: ".NET's types" },
};

/** @param {Profile} profile */
export function wordsOf({ heap }) {
    return heap ? HEAP_WORDS : CODE_WORDS;
}
