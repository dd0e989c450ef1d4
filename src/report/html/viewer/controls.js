// The header, the two toolbars and the footer: shows the state, and reports what the reader picks.

import { capitalise, shortName, valueAndShare } from "./describe.js";
import { byId, fill, fillChoices, fillGroup, make, makeButton } from "./dom.js";
import { formatCount, formatMoment, formatShare, formatSigned, formatValue } from "./format.js";
import { bucketsToSum } from "./measure.js";
import { showPickers } from "./pickers.js";
import { KINDS, timeOf } from "./profile.js";
import { rootsOf } from "./shown-event.js";
import { AWAITING, NO_METHOD } from "./stacks.js";
import { partsOf, viewsOf } from "./state.js";
import { describeRange } from "./strip.js";
import { wordsOf } from "./words.js";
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
    byId("strip-box").hidden = Boolean(profile.comparison ?? profile.heap);
    document.body.classList.toggle("heap", profile.heap !== undefined);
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
        event.unit === "count" || !counted ? counted : `in ${formatCount(whole.count)} ${counted}`,
        event.snapshots && !profile.heap && end > 0 && `held at ${moment}`,
        event.hasStates && `${formatShare(whole.other, whole.value)} waiting`,
        describeHolder(measure),
        event.approximate && "approximate",
    ];
    const rest = make("span.faint", ` ${notes.filter(Boolean).join(", ")}`);
    fill(byId("total"), make("b", format(whole.value)), rest);
}

/** @param {Measure} measure */
function hasAwaiting({ stacks, total }) {
    return stacks.kind.some((kind, stack) => kind === AWAITING && total.has(stack));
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
    const { steady, kinds } = wordsOf(measure.profile);
    if (measure.profile.comparison) {
        const keys = Object.entries({ grew: "Grew", shrank: "Shrank", steady });
        return fillGroup(
            byId("legend"),
            keys.map(([kind, label]) => makeKey(kind, label)),
        );
    }
    const keys = KINDS.flatMap((kind, index) => {
        const value = measure.byKind[index];
        const isHidden = hidden.includes(kind);
        const rare = (kind === "type" || kind === "unknown") && !kinds[kind];
        if (!measure.stacks.hasKind[index] || (rare && value === 0 && !isHidden)) return [];
        if (index === AWAITING && !isHidden && !hasAwaiting(measure)) return [];
        const toggled = KINDS.filter((other) => hidden.includes(other) !== (other === kind));
        const share =
            value > 0 && make("span.faint", ` ${formatShare(value, measure.whole.value)}`);
        const key = makeKey(
            kind,
            kinds[kind] ?? (kind === "type" ? measure.event.leaves : capitalise(kind)),
        );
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
    const events = profile.events.map(({ name, title }) => [
        name,
        name === "request" && state.request > 0 ? "Elapsed" : title,
    ]);
    fillChoices(byId("events"), profile.heap ? [] : events, state.event, (event) =>
        update({ event }),
    );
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
    showPickers(measure, state, update);
    showTotal(measure);
    showLegend(measure, state, update);
    if (events.length === 0) byId("total").hidden = true;
}

/**
 * The choice of logical or physical stacks, and of what is put at their roots.
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
function showStackChoices({ profile, event }, { view, physical, by, request }, update) {
    const hasStacks = view === "flame" || view === "methods";
    /** @type {[string, string][]} */
    const choices = [
        ["logical", "Logical"],
        ["physical", "Physical"],
    ];
    const canSwitch = hasStacks && event.rows.other !== undefined;
    fillChoices(
        byId("stacks"),
        canSwitch ? choices : [],
        physical ? "physical" : "logical",
        (chosen) => update({ physical: chosen === "physical" }),
    );
    const all = event.followed + event.broken;
    // Rounding must not hide that some were not.
    const share = formatShare(event.broken > 0 ? Math.min(event.followed, 0.999 * all) : all, all);
    Object.assign(byId("followed"), {
        hidden: !hasStacks || all === 0 || (physical && event.hasThreads) || request > 0,
        textContent: `${share} of async samples followed`,
        title: `In the whole recording, ${formatCount(event.followed)} of ${formatCount(all)} have all their awaiters. The rest start with a marker, such as [unknown awaiter].`,
    });
    const roots = rootsOf(profile, event);
    for (const root of /** @type {const} */ (["route", "thread"]))
        showToggle(`by-${root}`, hasStacks && roots[root], by === root, () =>
            update({ by: by === root ? "" : root }),
        );
}

/**
 * @param {Measure} measure
 * @param {State} state
 * @param {Update} update
 */
export function showViews(measure, state, update) {
    const { profile } = measure;
    const { view, inverted, addresses, focus } = state;
    showStackChoices(measure, state, update);
    byId("time-legend").hidden = view !== "requests";
    byId("search").hidden =
        byId("matched").hidden =
        byId("legend").hidden =
            view === "requests" || view === "counters";
    fillChoices(byId("views"), viewsOf(profile), view, (chosen) => update({ view: chosen }));
    for (const id of ["flame", "methods", "runtime", "requests", "counters"])
        byId(id).hidden = id !== view;
    showToggle("invert", view === "flame", inverted, () => update({ inverted: !inverted }));
    const nameless =
        (view === "flame" || view === "methods") &&
        profile.methods.some((method) => "library" in method);
    showToggle("addresses", nameless, addresses, () => update({ addresses: !addresses }));
    const focused = view === "flame" && focus !== NO_METHOD && shortName(profile.methods[focus]);
    showChip(
        "focus",
        focused && `${inverted ? wordsOf(profile).callersOf : "Inside"} ${focused}`,
        () => update({ focus: NO_METHOD }),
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
