// The header, the two toolbars and the footer: shows the state, and reports what the reader picks.

import { capitalise, shortName, valueAndShare } from "./describe.js";
import { byId, fill, fillChoices, fillGroup, make, makeButton } from "./dom.js";
import { formatCount, formatMoment, formatShare, formatSigned, formatValue } from "./format.js";
import { bucketsToSum } from "./measure.js";
import { KINDS, timeOf } from "./profile.js";
import { NO_METHOD } from "./stacks.js";
import { partsOf, viewsOf } from "./state.js";
import { describeRange } from "./strip.js";
/** @import { Measure } from "./measure.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Matches } from "./search.js" */
/** @import { State } from "./state.js" */

/** @typedef {(changes: Partial<State>) => void} Update */

/**
 * Styled by its first word: a note is less prominent than a loss, and a loss than a warning.
 * @param {string} text
 */
function makeWarning(text) {
    const kind = /^(?:before: |after: )?(note|warning): /.exec(text)?.[1] ?? "loss";
    return make(`li.${kind}`, capitalise(text));
}

/** @param {Profile} profile */
export function showHeader(profile) {
    document.title = `${profile.title} – cameo`;
    Object.assign(byId("title"), { textContent: profile.title, title: profile.title });
    fill(byId("facts"), ...profile.facts.map((fact) => make("li", fact)));
    fill(byId("warnings"), ...profile.warnings.map(makeWarning));
    byId("strip-box").hidden = byId("threads").hidden = profile.comparison !== undefined;
}

/**
 * Shows a button that says what is narrowing the view, and undoes it.
 * @param {string} id
 * @param {string | false} label
 * @param {() => void} undo
 */
export function showChip(id, label, undo) {
    Object.assign(byId(id), { hidden: !label, textContent: label || "", onclick: undo });
}

/**
 * @param {string} id
 * @param {boolean} shown
 * @param {boolean} pressed
 * @param {() => void} toggle
 */
function showToggle(id, shown, pressed, toggle) {
    Object.assign(byId(id), { hidden: !shown, onclick: toggle });
    byId(id).setAttribute("aria-pressed", String(pressed));
}

/**
 * Lists the threads by their share of the event; those of one name can also be picked together.
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
function showThreads({ profile, event }, state, update) {
    const { rows } = event;
    const [from, to] = bucketsToSum(event, state.range ?? [0, profile.buckets]);
    const values = profile.threads.map(() => 0);
    for (let row = 0; row < rows.thread.length; row++)
        if (rows.bucket[row] >= from && rows.bucket[row] < to)
            values[rows.thread[row]] += rows.value[row];
    const whole = values.reduce((sum, value) => sum + value, 0);

    /** @type {Map<string, {label: string, value: number, members: number}>} */
    const choices = new Map();
    profile.threads.forEach(({ id, name }, index) => {
        const value = values[index];
        if (value === 0 && state.thread !== `#${index}` && state.thread !== `=${name}`) return;
        const group = choices.get(`=${name}`) ?? { label: "", value: 0, members: 0 };
        group.value += value;
        group.label = `${name || "Unnamed"} × ${++group.members}`;
        choices.set(`=${name}`, group);
        choices.set(`#${index}`, { label: `${name || "Thread"} (${id})`, value, members: 0 });
    });
    const options = [...choices]
        .filter(([key, { members }]) => members !== 1 || key === state.thread)
        .sort(([, a], [, b]) => b.value - a.value)
        .map(
            ([key, { label, value }]) => new Option(`${label}: ${formatShare(value, whole)}`, key),
        );
    const select = /** @type {HTMLSelectElement} */ (byId("threads"));
    select.replaceChildren(new Option("All threads", ""));
    for (const option of options) select.add(option);
    select.value = state.thread;
    select.onchange = () => update({ thread: select.value });
}

/**
 * The thread that kept the others waiting longest, if any is known.
 * @param {Measure} measure
 */
function describeHolder({ profile, byHolder, whole }) {
    const [first] = [...byHolder].sort(([, a], [, b]) => b - a);
    if (!first) return false;
    const { id, name } = profile.threads[first[0]];
    return `${formatShare(first[1], whole.value)} held by ${name || "Thread"} (${id})`;
}

/** @param {Measure} measure */
function showTotal(measure) {
    const { profile, event, whole } = measure;
    /** @param {number} value */
    const format = (value) => formatValue(value, event.unit);
    if (profile.comparison) {
        const { before, after, change } = measure.changeOf(whole);
        const ratio = formatSigned(change, (size) => formatShare(size, before));
        const shown = before > 0 && Math.abs(change) >= before / 2000;
        const sides = make("b", `${format(before)} → ${format(after)}`);
        return void fill(byId("total"), sides, shown && make("span.faint", ` ${ratio}`));
    }
    const [snapshot, end] = bucketsToSum(event, measure.filter.range);
    const moment = formatMoment(timeOf(profile, snapshot), profile.bucketWidth);
    const counted = whole.count === 1 ? event.counted.slice(0, -1) : event.counted;
    const notes = [
        event.unit === "count" ? counted : `in ${formatCount(whole.count)} ${counted}`,
        event.snapshots && end > 0 && `held at ${moment}`,
        event.hasStates && `${formatShare(whole.other, whole.value)} waiting`,
        describeHolder(measure),
        event.approximate && "approximate",
    ];
    const rest = make("span.faint", ` ${notes.filter(Boolean).join(", ")}`);
    fill(byId("total"), make("b", format(whole.value)), rest);
}

/**
 * Each kind of frame with its share of self value. A click hides the kind or brings it back.
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
function showLegend(measure, { hidden }, update) {
    /** @type {(kind: string, label: string) => HTMLElement} */
    const makeKey = (kind, label) => make("span", make(`i.dot.${kind}`), label);
    if (measure.profile.comparison) {
        const keys = Object.entries({ grew: "Grew", shrank: "Shrank", steady: "Within noise" });
        return fillGroup(
            byId("legend"),
            keys.map(([kind, label]) => makeKey(kind, label)),
        );
    }
    const keys = KINDS.flatMap((kind, index) => {
        const value = measure.byKind[index];
        const isHidden = hidden.includes(kind);
        const rare = kind === "type" || kind === "unknown";
        if (!measure.stacks.hasKind[index] || (rare && value === 0 && !isHidden)) return [];
        const toggled = KINDS.filter((other) => hidden.includes(other) !== (other === kind));
        const share =
            value > 0 && make("span.faint", ` ${formatShare(value, measure.whole.value)}`);
        const key = makeKey(kind, kind === "type" ? measure.event.leaves : capitalise(kind));
        const button = makeButton("button", () => update({ hidden: toggled }), key, share);
        button.title = `${isHidden ? "Show" : "Hide"} these frames`;
        button.dataset.value = kind;
        button.setAttribute("aria-pressed", String(!isHidden));
        return [button];
    });
    if (measure.event.hasStates && measure.filter.part < 0)
        keys.push(makeKey("waiting", "Faded: waiting"));
    fillGroup(byId("legend"), keys);
}

/**
 * The controls that depend on the sums.
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
export function showFilters(measure, state, update) {
    const { profile } = measure;
    /** @type {[string, string][]} */
    const events = profile.events.map(({ name, title }) => [name, title]);
    fillChoices(byId("events"), events, state.event, (event) => update({ event }));
    /** @type {[string, string][]} */
    const parts = Object.keys(partsOf(profile, state.event)).map((part) => [
        part,
        capitalise(part),
    ]);
    fillChoices(byId("parts"), parts.length > 1 ? parts : [], state.part, (part) =>
        update({ part }),
    );
    showChip("range", state.range ? describeRange(profile, state.range) : false, () =>
        update({ range: undefined }),
    );
    showThreads(measure, state, update);
    showTotal(measure);
    showLegend(measure, state, update);
    if (events.length === 0) byId("threads").hidden = byId("total").hidden = true;
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {Update} update
 */
export function showViews(profile, { view, inverted, addresses, focus }, update) {
    fillChoices(byId("views"), viewsOf(profile), view, (chosen) => update({ view: chosen }));
    for (const id of ["flame", "methods", "runtime"]) byId(id).hidden = id !== view;
    showToggle("invert", view === "flame", inverted, () => update({ inverted: !inverted }));
    const nameless = view !== "runtime" && profile.methods.some((method) => "library" in method);
    showToggle("addresses", nameless, addresses, () => update({ addresses: !addresses }));
    const focused =
        view === "flame" && focus !== NO_METHOD && shortName(profile.methods[focus].name);
    showChip("focus", focused && `${inverted ? "Callers of" : "Inside"} ${focused}`, () =>
        update({ focus: NO_METHOD }),
    );
}

/**
 * @param {Measure} measure
 * @param {Matches | undefined} matches
 * @param {string} query
 */
export function showMatched(measure, matches, query) {
    const found = matches?.value ? `Matched ${valueAndShare(measure, matches.value)}` : "No match";
    byId("matched").textContent = matches ? found : query && "Not a regular expression";
    const box = /** @type {HTMLInputElement} */ (byId("search"));
    if (box.value !== query) box.value = query;
}
