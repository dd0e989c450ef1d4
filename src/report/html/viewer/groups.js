// Which routes, traces and requests the reader's choices keep. Touches no document.

/** @import { Profile } from "./profile.js" */
/** @import { State } from "./state.js" */

/**
 * The trace id, or the start of one, in what was typed: it may be in either case, in quotes, or in
 * a whole `traceparent`.
 * @param {string} typed
 * @returns {string | undefined} Undefined if it holds none.
 */
export function readTraceId(typed) {
    const text = typed.toLowerCase();
    const whole = /(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])/.exec(text)?.[0];
    return whole ?? /^[0-9a-f]{1,32}$/.exec(text.replace(/^\s*0x|[\s"'{}|-]/g, ""))?.[0];
}

/**
 * @param {string} typed
 * @returns {(trace: string) => boolean}
 */
export function traceMatcher(typed) {
    const id = readTraceId(typed);
    if (typed.trim() === "") return () => true;
    return (trace) => id !== undefined && trace.startsWith(id);
}

/**
 * An open request is shown whole, whichever route and trace the list was narrowed to.
 * @param {Profile} profile
 * @param {Pick<State, "route" | "trace" | "request">} state
 * @returns {Uint8Array} 1 for each group to keep.
 */
export function groupsOf(profile, { route, trace, request }) {
    const traces = profile.traces.map(traceMatcher(trace));
    return Uint8Array.from(profile.groups, (group) => {
        if (request) return Number(group.request === request);
        return Number(traces[group.trace] && (!route || profile.routes[group.route] === route));
    });
}
