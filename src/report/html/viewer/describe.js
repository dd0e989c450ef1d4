// How a method and its amounts are put into words, for the tooltip, the footer and the tables.

import { make } from "./dom.js";
import { formatCount, formatShare, formatSigned, formatValue } from "./format.js";
import { splitName, withoutNamespaces } from "./format.js";
import { NO_METHOD } from "./stacks.js";
/** @import { Content } from "./dom.js" */
/** @import { Amount, Measure } from "./measure.js" */
/** @import { Collection, Kind, Method, Profile } from "./profile.js" */

/** @type {Method} */
const EVERYTHING = { name: "all", kind: "unknown", module: "" };

/**
 * @param {Profile} profile
 * @param {number} method
 */
export function methodAt(profile, method) {
    return method === NO_METHOD ? EVERYTHING : profile.methods[method];
}

/**
 * Calls of one method merge whether they were inlined, awaiting or neither; the greater part gives
 * the colour.
 * @param {Method} method
 * @param {Amount} amount
 * @returns {Kind}
 */
export function kindOf(method, amount) {
    if (method === EVERYTHING) return method.kind;
    if (amount.awaiting * 2 > amount.value) return "awaiting";
    return amount.inlined * 2 > amount.value ? "inlined" : method.kind;
}

/** @typedef {Pick<Method, "name" | "short">} Named */

/** @param {Named} method */
export function shortName({ name, short }) {
    if (short) return short;
    const { owner, member } = splitName(name);
    return owner + member;
}

/**
 * With its namespace, and the type and the member standing out.
 * @param {Named} method
 * @param {Kind} kind
 */
export function makeFullName({ name, short }, kind) {
    if (short) return make("span.full-name", make(`i.dot.${kind}`), make("b", name));
    const { space, owner, member, parameters } = splitName(name);
    const parts = [make("span.faint", space), make("b", owner + member)];
    const text = make("span", ...parts, make("span.faint", withoutNamespaces(parameters)));
    return make("span.full-name", make(`i.dot.${kind}`), text);
}

/**
 * For a narrow place: namespaces are left to the tooltip.
 * @param {Named} method
 * @param {Kind} kind
 */
export function makeBriefName(method, kind) {
    const { name, short } = method;
    const rest = !short && make("span.faint", withoutNamespaces(splitName(name).parameters));
    const element = make("span", make(`i.dot.${kind}`), shortName(method), rest);
    return Object.assign(element, { title: name });
}

/**
 * @param {Measure} measure
 * @param {number} value
 */
export function valueAndShare(measure, value) {
    return `${formatValue(value, measure.event.unit)} (${formatShare(value, measure.whole.value)})`;
}

/**
 * @param {Measure} measure
 * @param {Amount} amount
 */
export function makeChange(measure, amount) {
    const { change, real } = measure.changeOf(amount);
    const text = formatSigned(change, (size) => formatValue(size, measure.event.unit));
    return make(`span.${!real ? "faint" : change > 0 ? "grew" : "shrank"}`, text);
}

/**
 * @param {Measure} measure
 * @param {Amount} amount
 * @returns {[string, Content][]}
 */
function comparisonFacts(measure, amount) {
    const { before, after, change, real } = measure.changeOf(amount);
    const { unit } = measure.event;
    const size = formatSigned(change, (value) => formatValue(value, unit));
    const ratio = before > 0 ? formatSigned(change, (value) => formatShare(value, before)) : "new";
    return [
        ["Before", formatValue(before, unit)],
        ["After", formatValue(after, unit)],
        [
            "Change",
            `${size} (${ratio})${real || measure.profile.heap ? "" : ", within sampling noise"}`,
        ],
    ];
}

/**
 * @param {Measure} measure
 * @param {Amount} total
 * @param {{value: number, count: number}} [self]
 * @returns {([string, Content] | false)[]}
 */
function heapFacts(measure, total, self) {
    /** @param {{value: number, count: number}} amount */
    const describe = ({ value, count }) =>
        `${valueAndShare(measure, value)} in ${formatCount(count)} object${count === 1 ? "" : "s"}`;
    return [
        [self ? "With what it holds" : "Size", describe(total)],
        self !== undefined && self.count > 0 && ["Own size", describe(self)],
    ];
}

/**
 * @param {Measure} measure
 * @param {Method} method
 * @param {Amount} total
 * @param {{value: number, count: number}} [self]
 * @returns {([string, Content] | false)[]}
 */
export function methodFacts(measure, method, total, self) {
    const { unit, counted, hasStates } = measure.event;
    /** @param {number} value */
    const ofTotal = (value) => `${formatValue(value, unit)} (${formatShare(value, total.value)})`;
    /** @type {([string, Content] | false)[]} */
    const amounts = measure.profile.comparison
        ? comparisonFacts(measure, total)
        : measure.profile.heap
          ? heapFacts(measure, total, self)
          : [
                ["Total", valueAndShare(measure, total.value)],
                self !== undefined && ["Self", valueAndShare(measure, self.value)],
                hasStates && ["Running", ofTotal(total.value - total.other)],
                hasStates && ["Waiting", ofTotal(total.other)],
                unit !== "count" &&
                    counted !== "" && [capitalise(counted), formatCount(total.count)],
            ];
    const inlined = method !== EVERYTHING && total.inlined > 0;
    const awaiting = method !== EVERYTHING && total.awaiting > 0;
    return [
        ...amounts,
        awaiting && ["Awaiting", `in ${formatShare(total.awaiting, total.value)} of it`],
        inlined && ["Inlined", `in ${formatShare(total.inlined, total.value)} of it`],
        method.module !== "" && ["Module", method.module],
    ];
}

/** @param {Collection} collection */
export function collectionName({ generation, background }) {
    return `Generation ${generation}${background ? ", background" : ""}`;
}

/** @param {string} word */
export function capitalise(word) {
    return word[0].toUpperCase() + word.slice(1);
}
