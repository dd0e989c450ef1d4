// The controls that keep only some samples: the lists of threads and routes, and the trace's box.

import { byId } from "./dom.js";
import { formatCount, formatShare } from "./format.js";
import { groupsOf, readTraceId, traceMatcher } from "./groups.js";
import { bucketsToSum } from "./measure.js";
/** @import { Update } from "./controls.js" */
/** @import { Measure } from "./measure.js" */
/** @import { Profile } from "./profile.js" */
/** @import { State } from "./state.js" */

/** @typedef {{key: string, label: string, value: number}} Choice */

/**
 * The event's value in the range, by a column of its rows.
 * @param {Measure} measure
 * @param {number} size
 * @param {(row: number) => number} placeOf Negative to leave the row out.
 */
function sumBy({ event, filter }, size, placeOf) {
    const { rows } = event;
    const [from, to] = bucketsToSum(event, filter.range);
    const values = new Float64Array(size);
    for (let row = 0; row < rows.bucket.length; row++) {
        const place = rows.bucket[row] >= from && rows.bucket[row] < to ? placeOf(row) : -1;
        if (place >= 0) values[place] += rows.value[row];
    }
    return { values, whole: values.reduce((sum, value) => sum + value, 0) };
}

/**
 * Lists the choices by their share.
 * @param {string} id
 * @param {string} all The label of the first, whose key is "".
 * @param {Choice[]} choices
 * @param {number} whole
 */
function fillSelect(id, all, choices, whole) {
    const select = /** @type {HTMLSelectElement} */ (byId(id));
    select.replaceChildren(new Option(all, ""));
    for (const { key, label, value } of choices.sort((a, b) => b.value - a.value))
        select.add(new Option(`${label}: ${formatShare(value, whole)}`, key));
    return select;
}

/**
 * Threads of one name can also be picked together.
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
function showThreads(measure, state, update) {
    const { profile, event, filter } = measure;
    const { thread, group } = event.rows;
    const { values, whole } = sumBy(measure, profile.threads.length, (row) =>
        filter.groups[group?.[row] ?? 0] ? thread[row] : -1,
    );
    /** @type {Map<string, Choice & {members: number}>} */
    const choices = new Map();
    profile.threads.forEach(({ id, name }, index) => {
        const value = values[index];
        const [key, named] = [`#${index}`, `=${name}`];
        if (value === 0 && state.thread !== key && state.thread !== named) return;
        const alike = choices.get(named) ?? { key: named, label: "", value: 0, members: 0 };
        alike.value += value;
        alike.label = `${name || "Unnamed"} × ${++alike.members}`;
        choices.set(named, alike);
        choices.set(key, { key, label: `${name || "Thread"} (${id})`, value, members: 0 });
    });
    const shown = [...choices.values()].filter(
        ({ key, members }) => members !== 1 || key === state.thread,
    );
    const select = fillSelect("threads", "All threads", shown, whole);
    select.hidden = !event.hasThreads || profile.comparison !== undefined;
    select.value = state.thread;
    select.onchange = () => update({ thread: select.value });
}

/**
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
function showRoutes(measure, state, update) {
    const { profile, event, filter } = measure;
    const { thread, group } = event.rows;
    const select = /** @type {HTMLSelectElement} */ (byId("routes"));
    select.hidden = profile.routes.length === 1 || state.request > 0;
    if (select.hidden) return;
    const kept = groupsOf(profile, { ...state, route: "" });
    const { values, whole } = sumBy(measure, profile.routes.length, (row) => {
        const at = group?.[row] ?? 0;
        return kept[at] && filter.threads[thread[row]] ? profile.groups[at].route : -1;
    });
    const choices = profile.routes
        .map((key, index) => ({ key, label: key, value: values[index] }))
        .filter(({ key, value }) => value > 0 || key === state.route);
    fillSelect("routes", "All routes", choices, whole).value = state.route;
    select.onchange = () => update({ route: select.value });
}

/**
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
export function showPickers(measure, state, update) {
    showThreads(measure, state, update);
    showRoutes(measure, state, update);
    const box = /** @type {HTMLInputElement} */ (byId("trace"));
    box.hidden = measure.profile.traces.length === 1 || state.request > 0;
    if (box.value !== state.trace) box.value = state.trace;
    box.setAttribute("aria-invalid", String(explainTrace(measure.profile, state) !== undefined));
    box.oninput = () => update({ trace: box.value });
}

/**
 * Why the trace's box keeps nothing, if that is so.
 * @param {Profile} profile
 * @param {State} state
 */
export function explainTrace(profile, { trace, request }) {
    if (request || profile.traces.some(traceMatcher(trace))) return undefined;
    const id = readTraceId(trace);
    if (!id) return "This is not a trace id. Paste its 32 hexadecimal digits, or a traceparent.";
    const [held, all] = [profile.traces.length - 1, profile.traceCount];
    if (held >= all) return "No sample has this trace id.";
    if (id.length < 32) return "No trace on this page starts with these digits.";
    return (
        `This trace is not among the ${formatCount(held)} longest of ${formatCount(all)}, ` +
        `which are all that the page holds. For its own page, run: ` +
        `cameo report RECORDING --trace-id ${id} -o trace.html`
    );
}
