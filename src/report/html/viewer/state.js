// What the reader has chosen, and its copy in the address, which a reload or a link brings back.

import { KINDS } from "./profile.js";
import { NO_METHOD } from "./stacks.js";
import { wordsOf } from "./words.js";
/** @import { Kind, Profile } from "./profile.js" */

/**
 * @typedef {object} State
 * @property {string} event
 * @property {string} part One of `partsOf`.
 * @property {string} thread "" for all, "#" and an index for one, "=" and a name for all so named.
 * @property {string} route "" for all.
 * @property {string} trace As typed.
 * @property {number} request The one that is open, or 0.
 * @property {boolean} physical Whether stacks are the threads' own.
 * @property {"" | "route" | "thread"} by What is put at each stack's root.
 * @property {[number, number] | undefined} range In buckets.
 * @property {Kind[]} hidden
 * @property {boolean} addresses Whether functions with no name are told apart.
 * @property {string} view One of `viewsOf`.
 * @property {boolean} inverted
 * @property {number} focus A method, or NO_METHOD.
 * @property {string} search
 */

/**
 * @param {Profile} profile
 * @returns {[string, string][]}
 */
export function viewsOf(profile) {
    const { events, collections, compilations, requests, counters } = profile;
    const words = wordsOf(profile);
    const runtime = [collections && "GC", compilations && "JIT"].filter(Boolean).join(" and ");
    /** @type {[string, string][]} */
    const views = [];
    if (events.length > 0 || !(runtime || counters))
        views.push(["flame", words.flame], ["methods", words.methods]);
    if (runtime) views.push(["runtime", runtime]);
    if (requests) views.push(["requests", "Routes and requests"]);
    if (counters) views.push(["counters", "Counters"]);
    return views;
}

/**
 * The halves that an event can be cut into, each with the `part` of its rows (-1 for both).
 * @param {Profile} profile
 * @param {string} event
 * @returns {Record<string, number>} The first is the default.
 */
export function partsOf(profile, event) {
    if (profile.comparison) return { after: 0, before: 1 };
    const hasStates = profile.events.find(({ name }) => name === event)?.hasStates;
    return hasStates ? { all: -1, running: 0, waiting: 1 } : { all: -1 };
}

/**
 * @param {Profile} profile
 * @param {string} thread As in State.
 */
export function threadsOf({ threads }, thread) {
    return Uint8Array.from(threads, ({ name }, index) =>
        Number(thread === "" || thread === `#${index}` || thread === `=${name}`),
    );
}

/**
 * Anything in `fragment` that does not fit the profile is replaced by the default.
 * @param {Profile} profile
 * @param {string} fragment
 * @returns {State}
 */
export function readState(profile, fragment) {
    const saved = new URLSearchParams(fragment);
    /** @type {(key: string, allowed: string[]) => string} */
    const oneOf = (key, allowed) => allowed.find((value) => value === saved.get(key)) ?? allowed[0];
    const events = profile.events.map(({ name }) => name);
    const opensOnSpans = profile.opensOnSpans;
    const event = oneOf("event", opensOnSpans ? events : [profile.opensOn, ...events]);
    const views = viewsOf(profile).map(([view]) => view);
    const thread = saved.get("thread") ?? "";
    const [from, to] =
        /^(\d+),(\d+)$/
            .exec(saved.get("range") ?? "")
            ?.slice(1)
            .map(Number) ?? [];
    const focus = Number(saved.get("focus") ?? NO_METHOD);
    const request = Number(saved.get("request"));
    const isOpen = profile.requests?.listed[request - 1] !== undefined;
    const firstView = opensOnSpans
        ? views.filter((view) => view === (profile.opensOn === "counters" ? "counters" : "runtime"))
        : profile.opensOn === "request" && profile.requests
          ? ["requests"]
          : [];
    const by = oneOf("by", [profile.by ?? "", "", "route", "thread"]);
    return {
        event,
        part: oneOf("part", Object.keys(partsOf(profile, event))),
        thread: threadsOf(profile, thread).includes(1) ? thread : "",
        route: oneOf("route", ["", ...profile.routes]),
        trace: profile.traces.length > 1 ? (saved.get("trace") ?? "") : "",
        request: isOpen ? request : 0,
        physical: (saved.get("physical") ?? String(profile.physical)) === "true",
        by: /** @type {State["by"]} */ (by),
        range: from < to && to <= profile.buckets ? [from, to] : undefined,
        hidden: KINDS.filter((kind) => saved.get("hidden")?.split(",").includes(kind)),
        addresses: saved.get("addresses") === "true",
        view: oneOf("view", [...firstView, ...views]),
        inverted: saved.get("inverted") === "true",
        focus: profile.methods[focus] ? focus : NO_METHOD,
        search: saved.get("search") ?? "",
    };
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {boolean} isNewEntry Whether the browser's Back button should undo the change.
 */
export function saveState(profile, state, isNewEntry) {
    const usual = new Map(Object.entries(readState(profile, "")));
    const saved = new URLSearchParams();
    for (const [key, value] of Object.entries(state))
        if (String(value) !== String(usual.get(key))) saved.set(key, String(value));
    try {
        history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${saved}`);
    } catch {
        // Sandboxed previews refuse this, and the page works without it.
    }
}
