// The data that html_heap.c puts in the page, and what each frame of a heap's stacks stands for.
// Touches no document.

/** @import { Profile } from "./profile.js" */

/**
 * @typedef {object} HeapType
 * @property {string} name
 * @property {string} short
 * @property {string} module
 * @property {boolean} isOwn Whether it is not of .NET's own libraries.
 * @property {number} count
 * @property {number} size Of its objects themselves.
 * @property {number} [retained] What its objects alone keep alive. Not in a comparison.
 * @property {number[]} [areas] Its size in each of the heap's. Not in a comparison.
 * @property {number} [countBefore] In a comparison.
 * @property {number} [sizeBefore]
 * @property {number} method Its frame; added by `addHeapNames`.
 */

/**
 * @typedef {object} Heap
 * @property {string[]} areas The generations and heaps that have objects.
 * @property {HeapType[]} types
 */

/**
 * Gives each frame its short name and its kind, and each type a frame. A delegate's is
 * "Type (Method)": its type gets the one with the most bytes.
 * @param {Profile} profile
 * @param {Heap} heap
 */
export function addHeapNames({ methods, events, stackFrame }, { types }) {
    const sizes = new Float64Array(methods.length);
    const { stack, value } = events[0].rows;
    stack.forEach((at, row) => (sizes[stackFrame[at] >> 2] += value[row]));
    const named = new Map(types.map((type) => [type.name, Object.assign(type, { method: -1 })]));
    /** @type {(type: HeapType, rest: string) => Partial<Profile["methods"][0]>} */
    const about = (type, rest) => {
        const { short, module, isOwn } = type;
        return { type, module, short: short + rest, kind: isOwn ? "managed" : "runtime" };
    };
    methods.forEach((method, index) => {
        const { name } = method;
        const type = named.get(name) ?? named.get(name.split(" (")[0]);
        if (!type) {
            Object.assign(method, { short: name, kind: name.startsWith("[") ? "unknown" : "type" });
            return;
        }
        Object.assign(method, about(type, name.slice(type.name.length)));
        if (type.method < 0 || sizes[index] > sizes[type.method]) type.method = index;
    });
    for (const type of types.filter(({ method }) => method < 0)) {
        const { name, module } = type;
        type.method = methods.push({ name, module, kind: "type", ...about(type, "") }) - 1;
    }
}
