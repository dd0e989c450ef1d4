// Sums the samples that the filters let through: by stack, by method, by caller and by callee.
// Touches no document.

import { KINDS } from "./profile.js";
import { AWAITING, INLINED } from "./stacks.js";
/** @import { Noise, Profile, ProfileEvent } from "./profile.js" */
/** @import { Stacks } from "./stacks.js" */

/**
 * @typedef {object} Filter
 * @property {Uint8Array} threads 1 for each thread to keep.
 * @property {Uint8Array} groups The same for groups.
 * @property {number} part The only part to keep, or -1 for both.
 * @property {[number, number]} range The first bucket, and the one after the last.
 */

/** One sum. `other` is the waiting time in `wall`, and the side not shown in a comparison. */
export class Amount {
    value = 0;
    other = 0;
    count = 0;
    /** The part of `value` in which the frame was inlined. */
    inlined = 0;
    /** The part in which it was suspended at an `await`. */
    awaiting = 0;

    /**
     * @param {Amounts} amounts
     * @param {number} stack
     * @param {number} [kind] Of the frame: an index into KINDS.
     */
    add(amounts, stack, kind) {
        this.value += amounts.value[stack];
        this.other += amounts.other[stack];
        this.count += amounts.count[stack];
        if (kind === INLINED) this.inlined += amounts.value[stack];
        if (kind === AWAITING) this.awaiting += amounts.value[stack];
    }
}

/** An Amount for each stack. */
export class Amounts {
    /** @param {number} size */
    constructor(size) {
        this.value = new Float64Array(size);
        this.other = new Float64Array(size);
        this.count = new Float64Array(size);
    }

    /** @param {Int32Array} parents */
    addToCallers(parents) {
        const { value, other, count } = this;
        for (let stack = parents.length - 1; stack > 0; stack--) {
            // Memory that is never written costs nothing, and most of `other` never is.
            if (other[stack] > 0) other[parents[stack]] += other[stack];
            if (value[stack] === 0) continue;
            value[parents[stack]] += value[stack];
            count[parents[stack]] += count[stack];
        }
    }

    /** @param {number} stack */
    has(stack) {
        return this.value[stack] > 0 || this.other[stack] > 0;
    }
}

/** @typedef {{method: number, self: Amount, total: Amount}} MethodSums */

/**
 * The buckets that answer for a range. A level is read at its last snapshot there, not summed.
 * @param {ProfileEvent} event
 * @param {[number, number]} range
 * @returns {[number, number]}
 */
export function bucketsToSum(event, range) {
    if (!event.snapshots) return range;
    const last = event.snapshots.findLast((bucket) => bucket < range[1]);
    return last === undefined ? [0, 0] : [last, last + 1];
}

export class Measure {
    /**
     * @param {Profile} profile
     * @param {Stacks} stacks
     * @param {ProfileEvent} event
     * @param {Filter} filter
     */
    constructor(profile, stacks, event, filter) {
        this.profile = profile;
        this.stacks = stacks;
        this.event = event;
        this.filter = filter;
        /** Of the samples that end in a stack. */
        this.self = new Amounts(stacks.size);
        /** Of the samples that begin with a stack. */
        this.total = new Amounts(stacks.size);
        /** Self value by index into KINDS. */
        this.byKind = KINDS.map(() => 0);
        /** @type {Map<number, number>} Time waited, by the thread that held the lock. */
        this.byHolder = new Map();
        this.#sumRows();
        this.total.addToCallers(stacks.parent);
        this.whole = new Amount();
        this.whole.add(this.total, 0);
    }

    /**
     * Whether the filter keeps a row's thread and group.
     * @param {number} row
     */
    keeps(row) {
        const { thread, group } = this.event.rows;
        return this.filter.threads[thread[row]] && this.filter.groups[group?.[row] ?? 0];
    }

    #sumRows() {
        const { rows } = this.event;
        const { part, range } = this.filter;
        const [from, to] = bucketsToSum(this.event, range);
        const comparing = this.profile.comparison !== undefined;
        const both = [this.self, this.total];
        for (let row = 0; row < rows.stack.length; row++) {
            if (!this.keeps(row) || rows.bucket[row] < from || rows.bucket[row] >= to) continue;
            const stack = this.stacks.shown[rows.stack[row]];
            const kept = part < 0 || rows.part[row] === part;
            const other = comparing ? !kept : kept && rows.part[row] === 1;
            if (kept) this.byKind[this.stacks.kind[stack]] += rows.value[row];
            const holder = (rows.holder?.[row] ?? 0) - 1;
            if (holder >= 0)
                this.byHolder.set(holder, (this.byHolder.get(holder) ?? 0) + rows.value[row]);
            for (const sums of both) {
                if (kept) sums.value[stack] += rows.value[row];
                if (kept) sums.count[stack] += rows.count[row];
                if (other) sums.other[stack] += rows.value[row];
            }
        }
    }

    /** @type {Map<number, MethodSums> | undefined} */
    #methods;

    /** The sums of every method that has any. */
    get methods() {
        if (this.#methods) return this.#methods;
        const { stacks } = this;
        const { outermost } = stacks;
        /** @type {MethodSums[]} */
        const sums = this.profile.methods.map((_, method) => {
            return { method, self: new Amount(), total: new Amount() };
        });
        for (let stack = 1; stack < stacks.size; stack++) {
            if (!this.total.has(stack)) continue;
            const { self, total } = sums[stacks.method[stack]];
            self.add(this.self, stack, stacks.kind[stack]);
            if (outermost[stack]) total.add(this.total, stack, stacks.kind[stack]);
        }
        const present = sums.filter(({ total }) => total.value > 0 || total.other > 0);
        return (this.#methods = new Map(present.map((entry) => [entry.method, entry])));
    }

    /**
     * The methods that call `method` directly, or that it calls. A sample counts once for each.
     * @param {number} method
     * @param {"callers" | "callees"} side
     * @returns {Map<number, Amount>}
     */
    neighbours(method, side) {
        const { stacks } = this;
        const sums = new Map();
        for (const [stack, neighbour] of stacks.callsOf(method, side)) {
            if (!this.total.has(stack)) continue;
            if (!sums.has(neighbour)) sums.set(neighbour, new Amount());
            const kind = side === "callees" ? stacks.kind[stack] : undefined;
            sums.get(neighbour).add(this.total, stack, kind);
        }
        return sums;
    }

    /**
     * The value of the samples that end in any of some stacks.
     * @param {Uint8Array} wanted By stack.
     */
    valueOf(wanted) {
        let sum = 0;
        for (let stack = 1; stack < wanted.length; stack++)
            if (wanted[stack]) sum += this.self.value[stack];
        return sum;
    }

    /**
     * In a comparison, the two sides of an amount, and whether they differ by more than sampling
     * noise. The rule is diff.c's.
     * @param {Amount} amount
     */
    changeOf({ value, other }) {
        const [before, after] = this.filter.part === 1 ? [value, other] : [other, value];
        const noise = this.profile.comparison;
        const spread = noise ? variance(noise.before, before) + variance(noise.after, after) : 0;
        const change = after - before;
        const real = Math.abs(change) > (noise?.sigmas ?? 0) * Math.sqrt(spread);
        return { before, after, change, real };
    }
}

/**
 * @param {Noise} noise
 * @param {number} value
 */
function variance({ total, step, floor, periodic }, value) {
    const rest = periodic && total > 0 ? Math.max(0, 1 - value / total) : 1;
    return value * step * rest + floor;
}
