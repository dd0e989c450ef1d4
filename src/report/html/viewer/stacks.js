// The profile's stacks as one prefix tree in flat arrays, with hidden kinds of frame folded into
// their callers. A stack's number is above its caller's, so a plain loop visits callers first.

import { AWAITING_FRAME, INLINED_FRAME, KINDS, ROOT_FRAME } from "./profile.js";
/** @import { Kind, Profile, StackTree } from "./profile.js" */

/** The method of the empty stack, and "no method" elsewhere. */
export const NO_METHOD = -1;

export class Stacks {
    /**
     * @param {Profile} profile
     * @param {StackTree} tree
     * @param {{hidden: Kind[], addresses: boolean}} options Without `addresses`, each run of
     *     nameless functions in one library is one frame.
     */
    constructor(profile, tree, { hidden, addresses }) {
        const size = tree.stackUp.length;
        this.tree = tree;
        this.size = size;
        this.methodCount = profile.methods.length;
        this.parent = new Int32Array(size);
        this.method = new Int32Array(size).fill(NO_METHOD);
        /** An index into KINDS. */
        this.kind = new Uint8Array(size).fill(KINDS.indexOf("unknown"));
        /** The stack that stands for this one: itself, or its nearest caller that is not hidden. */
        this.shown = new Int32Array(size);
        /** With `nextSibling`, the lists of callees. 0 ends a list. */
        this.firstChild = new Int32Array(size);
        this.nextSibling = new Int32Array(size);
        /** Which of KINDS occur, hidden or not. */
        this.hasKind = KINDS.map(() => false);

        const isHidden = KINDS.map((kind) => hidden.includes(kind));
        const methodKind = profile.methods.map((method) => KINDS.indexOf(method.kind));
        const libraryOf = profile.methods.map(({ library }) => (addresses ? undefined : library));
        for (let stack = 1; stack < size; stack++) {
            const method = tree.stackFrame[stack] >> 2;
            const role = tree.stackFrame[stack] & 3;
            const kind =
                role === INLINED_FRAME
                    ? INLINED
                    : role === AWAITING_FRAME
                      ? AWAITING
                      : methodKind[method];
            const parent = this.shown[stack - tree.stackUp[stack]];
            this.hasKind[kind] = true;
            const library = libraryOf[method];
            const folded =
                (isHidden[kind] && role !== ROOT_FRAME) || library === this.method[parent];
            this.shown[stack] = folded ? parent : stack;
            if (folded) continue;
            this.parent[stack] = parent;
            this.method[stack] = library ?? method;
            this.kind[stack] = kind;
            this.nextSibling[stack] = this.firstChild[parent];
            this.firstChild[parent] = stack;
        }
    }

    /** @type {Uint8Array | undefined} */
    #outermost;

    /** 1 where the leaf's method is nowhere else in the stack, so that recursion counts once. */
    get outermost() {
        return (this.#outermost ??= this.#firstOfKey(this.method));
    }

    /**
     * Marks the stacks whose key is not that of any of their callers.
     * @param {Int32Array} keys For each stack a method, or NO_METHOD to leave it out.
     */
    #firstOfKey(keys) {
        const first = new Uint8Array(this.size);
        const open = new Int32Array(this.methodCount);
        let stack = this.firstChild[0];
        while (stack !== 0) {
            if (keys[stack] !== NO_METHOD && open[keys[stack]]++ === 0) first[stack] = 1;
            let next = this.firstChild[stack];
            for (; next === 0 && stack !== 0; stack = this.parent[stack]) {
                if (keys[stack] !== NO_METHOD) open[keys[stack]]--;
                next = this.nextSibling[stack];
            }
            stack = next;
        }
        return first;
    }

    /**
     * The calls to a method, or from it. One that recursion repeats deeper in a stack is left out.
     * @param {number} method
     * @param {"callers" | "callees"} side
     * @returns {[number, number][]} The stack that ends in the callee, and the other method.
     */
    callsOf(method, side) {
        /** @type {[number, number][]} */
        const calls = [];
        let recursive = false;
        for (let at = 0; (at = this.method.indexOf(method, at + 1)) > 0;) {
            recursive ||= !this.outermost[at];
            if (side === "callees")
                for (let next = this.firstChild[at]; next; next = this.nextSibling[next])
                    calls.push([next, this.method[next]]);
            else if (this.parent[at] !== 0) calls.push([at, this.method[this.parent[at]]]);
        }
        if (!recursive) return calls;
        const others = new Int32Array(this.size).fill(NO_METHOD);
        for (const [stack, other] of calls) others[stack] = other;
        const first = this.#firstOfKey(others);
        return calls.filter(([stack]) => first[stack]);
    }

    /**
     * Marks the stacks that hold any of some methods.
     * @param {Uint8Array} wanted By method.
     */
    holding(wanted) {
        const holds = new Uint8Array(this.size);
        for (let stack = 1; stack < this.size; stack++) {
            const method = this.method[stack];
            if (method !== NO_METHOD) holds[stack] = holds[this.parent[stack]] | wanted[method];
        }
        return holds;
    }
}

export const INLINED = KINDS.indexOf("inlined");
export const AWAITING = KINDS.indexOf("awaiting");
