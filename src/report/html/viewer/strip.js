// The time strip: the event over time, the GC and JIT tracks, and the selection of a range.

import { collectionName, shortName } from "./describe.js";
import { byId, hideTooltip, make, makeDefinitions, prepareCanvas, showTooltip } from "./dom.js";
import { formatMoment, formatTime, formatValue, roundStep } from "./format.js";
import { KINDS, timeOf } from "./profile.js";
import { barsOf } from "./series.js";
/** @import { Content } from "./dom.js" */
/** @import { Measure } from "./measure.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Compilation, Pause, Profile } from "./profile.js" */
/** @import { Matches } from "./search.js" */
/** @import { Bar } from "./series.js" */

const CHART_HEIGHT = 54;
const TRACK_HEIGHT = 14;
const AXIS_HEIGHT = 18;
const BAR_PIXELS = 4;
const TICK_PIXELS = 90;
/** A press that moves less than this is a click, which clears the range. */
const DRAG_PIXELS = 3;
const KEY_STEPS = 20;

/** @typedef {{label: string, spans: (Pause | Compilation)[]}} Track */

export class Strip {
    #canvas = /** @type {HTMLCanvasElement} */ (byId("strip"));
    /** @type {{measure: Measure, palette: Palette, matches: Matches | undefined} | undefined} */
    #shown;
    /** @type {Bar[]} */
    #bars = [];
    /** @type {[number, number]} */
    #range = [0, 0];
    /** @type {number | undefined} */
    #pressedAt;

    /**
     * @param {Profile} profile
     * @param {(range: [number, number] | undefined) => void} onSelect
     */
    constructor(profile, onSelect) {
        this.profile = profile;
        this.onSelect = onSelect;
        /** @type {Track[]} */
        this.tracks = [];
        if (profile.pauses) this.tracks.push({ label: "GC", spans: profile.pauses });
        if (profile.compilations) this.tracks.push({ label: "JIT", spans: profile.compilations });
        this.selectIn(this.#canvas, (event) => this.#about(event));
        this.#canvas.onkeydown = (event) => this.#onKey(event);
        window.addEventListener("resize", () => this.#layOut());
    }

    /**
     * Lets a drag in a canvas select the range. It must be as wide as the strip.
     * @param {HTMLCanvasElement} canvas
     * @param {(event: PointerEvent) => Content[]} about Gives the tooltip while there is no drag.
     */
    selectIn(canvas, about) {
        canvas.onpointerdown = (event) => {
            if (event.button !== 0) return;
            this.#pressedAt = event.offsetX;
            canvas.setPointerCapture(event.pointerId);
        };
        canvas.onpointermove = (event) => {
            const range = this.#dragged(event);
            if (range) {
                this.#range = range;
                this.#paint();
            }
            const content = range ? [describeRange(this.profile, range)] : about(event);
            if (content.length > 0) showTooltip(event, ...content);
            else hideTooltip();
        };
        canvas.onpointerup = (event) => {
            if (this.#pressedAt === undefined) return;
            const range = this.#dragged(event);
            this.#pressedAt = undefined;
            hideTooltip();
            this.onSelect(range);
        };
        canvas.onpointercancel = () => (this.#pressedAt = undefined);
        canvas.onpointerleave = hideTooltip;
    }

    /**
     * @param {Measure} measure
     * @param {Palette} palette
     * @param {Matches | undefined} matches
     */
    show(measure, palette, matches) {
        this.#shown = { measure, palette, matches };
        this.#range = measure.filter.range;
        this.#layOut();
    }

    #layOut() {
        if (!this.#shown || this.#canvas.clientWidth === 0) return;
        const { measure, matches } = this.#shown;
        this.#bars = barsOf(measure, matches, this.#canvas.clientWidth / BAR_PIXELS);
        this.#paint();
    }

    /** With no event that has stacks, there are only the tracks and the axis. */
    get #chartHeight() {
        return this.profile.events.length > 0 ? CHART_HEIGHT : 0;
    }

    get #bucketPixels() {
        return this.#canvas.clientWidth / this.profile.buckets;
    }

    get #nanosecondPixels() {
        return this.#bucketPixels / this.profile.bucketWidth;
    }

    #paint() {
        if (!this.#shown) return;
        const { measure, palette, matches } = this.#shown;
        const bottom = this.#chartHeight + this.tracks.length * TRACK_HEIGHT;
        const context = prepareCanvas(this.#canvas, bottom + AXIS_HEIGHT);
        context.font = `10.5px ${palette.fontFamily}`;
        context.fillStyle = palette.panel;
        context.fillRect(0, 0, this.#canvas.clientWidth, this.#chartHeight);
        const kinds = palette.kinds.map(({ solid }) => (matches ? palette.line : solid));
        this.#paintBars(context, [palette.matchedFrame, ...kinds, palette.line], measure);
        this.#paintPeak(context, palette, measure);
        this.tracks.forEach((track, index) => {
            this.#paintTrack(context, palette, track, this.#chartHeight + index * TRACK_HEIGHT + 2);
        });
        this.#paintAxis(context, palette, bottom);
        paintRange(context, palette, this.profile, this.#range, bottom);
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {string[]} colours By layer.
     * @param {Measure} measure
     */
    #paintBars(context, colours, measure) {
        const isLevel = measure.event.snapshots !== undefined;
        const pixels = this.#bucketPixels;
        const peak = Math.max(...this.#bars.map((bar) => bar.value));
        for (const bar of this.#bars) {
            const x = Math.round(bar.from * pixels);
            const width = Math.max(1, Math.round(bar.to * pixels) - x - (isLevel ? 0 : 1));
            let y = CHART_HEIGHT;
            bar.layers.forEach((value, layer) => {
                if (value === 0) return;
                const height = ((CHART_HEIGHT - 3) * value) / peak;
                context.fillStyle = colours[layer];
                context.fillRect(x, (y -= height), width, height);
            });
        }
    }

    /**
     * The scale of the chart: its highest bar, as a level or as a rate.
     * @param {CanvasRenderingContext2D} context
     * @param {Palette} palette
     * @param {Measure} measure
     */
    #paintPeak(context, palette, { event }) {
        const { value, from, to } = this.#bars.reduce((a, b) => (b.value > a.value ? b : a));
        if (value === 0 || !event.busy) return;
        const rate = (value * 1e9) / ((to - from) * this.profile.bucketWidth);
        const busy = `${(rate / 1e9).toFixed(1)} ${event.busy}`;
        const flow = event.unit === "nanoseconds" ? busy : `${formatValue(rate, event.unit)}/s`;
        const label = `peak ${event.snapshots ? formatValue(value, event.unit) : flow}`;
        paintCaption(context, palette, label, 0);
    }

    /**
     * Each pixel is as strong as the share of its time that the spans cover.
     * @param {CanvasRenderingContext2D} context
     * @param {Palette} palette
     * @param {Track} track
     * @param {number} y
     */
    #paintTrack(context, palette, { label, spans }, y) {
        const cover = new Float32Array(this.#canvas.clientWidth);
        const pixels = this.#nanosecondPixels;
        for (const { start, duration } of spans) {
            const left = (start - this.profile.origin) * pixels;
            const right = left + Math.max(1, duration) * pixels;
            for (let x = Math.max(0, Math.floor(left)); x < Math.min(right, cover.length); x++)
                cover[x] += Math.min(right, x + 1) - Math.max(left, x);
        }
        context.fillStyle = palette.panel;
        context.fillRect(0, y, cover.length, TRACK_HEIGHT - 2);
        context.fillStyle =
            label === "GC" ? palette.grew : palette.kinds[KINDS.indexOf("runtime")].solid;
        cover.forEach((share, x) => {
            context.globalAlpha = Math.min(1, 0.3 + 0.7 * share);
            if (share > 0) context.fillRect(x, y, 1, TRACK_HEIGHT - 2);
        });
        paintCaption(context, palette, label, y);
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Palette} palette
     * @param {number} y
     */
    #paintAxis(context, palette, y) {
        const pixels = this.#nanosecondPixels;
        const step = roundStep(TICK_PIXELS / pixels);
        const { origin } = this.profile;
        const last = origin + (this.#canvas.clientWidth - TICK_PIXELS / 2) / pixels;
        for (let time = Math.ceil(origin / step) * step; time < last; time += step) {
            const x = Math.round((time - origin) * pixels);
            context.fillStyle = palette.line;
            context.fillRect(x, y, 1, AXIS_HEIGHT - 4);
            context.fillStyle = palette.faint;
            context.fillText(formatMoment(time, step), x + 5, y + AXIS_HEIGHT / 2);
        }
    }

    /**
     * @param {PointerEvent} event
     * @returns {[number, number] | undefined}
     */
    #dragged(event) {
        const ends = [this.#pressedAt ?? event.offsetX, event.offsetX].sort((a, b) => a - b);
        if (ends[1] - ends[0] < DRAG_PIXELS) return undefined;
        const { buckets } = this.profile;
        const [from, to] = ends.map((x) => Math.round(x / this.#bucketPixels));
        const first = Math.min(Math.max(from, 0), buckets - 1);
        return [first, Math.min(Math.max(to, first + 1), buckets)];
    }

    /** @param {PointerEvent} event */
    #about({ offsetX, offsetY }) {
        const track = this.tracks[Math.floor((offsetY - this.#chartHeight) / TRACK_HEIGHT)];
        return track ? this.#aboutTrack(track, offsetX) : this.#aboutBar(offsetX);
    }

    /**
     * @param {number} x
     * @returns {Content[]}
     */
    #aboutBar(x) {
        const bar = this.#bars.findLast(({ from }) => from * this.#bucketPixels <= x);
        if (!bar || !this.#shown || this.#chartHeight === 0) return [];
        const value = formatValue(bar.value, this.#shown.measure.event.unit);
        return [
            make("b", value),
            make("div.faint", describeRange(this.profile, [bar.from, bar.to])),
        ];
    }

    /**
     * The longest span near the mouse.
     * @param {Track} track
     * @param {number} x
     * @returns {Content[]}
     */
    #aboutTrack({ spans }, x) {
        const [from, to] = [x - 3, x + 3].map((edge) =>
            timeOf(this.profile, edge / this.#bucketPixels),
        );
        const near = spans.filter(({ start, duration }) => start < to && start + duration > from);
        if (near.length === 0) return [];
        const span = near.reduce((a, b) => (b.duration > a.duration ? b : a));
        const at = formatMoment(span.start, 1e6);
        const length = `${formatTime(span.duration)} at ${at}`;
        if ("tier" in span)
            return [
                make("b", shortName({ name: span.method })),
                make("div", `${span.tier}: ${length}`),
            ];
        const { collection } = span;
        const facts = makeDefinitions([
            ["Paused", length],
            ["Reason", (collection ?? span).reason],
            !!collection && ["Heap after", formatValue(collection.heap, "bytes")],
        ]);
        const name = collection ? collectionName(collection) : "No collection";
        return [make("b", name), facts];
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!direction || event.altKey) return;
        event.preventDefault();
        const { buckets } = this.profile;
        const step = Math.ceil(buckets / KEY_STEPS);
        const [from, to] = this.#range;
        if (event.shiftKey) {
            this.onSelect([from, Math.min(Math.max(to + direction * step, from + 1), buckets)]);
        } else if (to - from === buckets) {
            this.onSelect(direction > 0 ? [0, step] : [buckets - step, buckets]);
        } else {
            const shift = Math.min(Math.max(direction * step, -from), buckets - to);
            this.onSelect([from + shift, to + shift]);
        }
    }
}

/**
 * Fades what is outside the range.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Profile} profile
 * @param {[number, number]} range
 * @param {number} height
 */
export function paintRange(context, palette, { buckets }, range, height) {
    if (range[1] - range[0] === buckets) return;
    const width = context.canvas.clientWidth;
    const [left, right] = range.map((bucket) => Math.round((bucket * width) / buckets));
    context.globalAlpha = 0.7;
    context.fillStyle = palette.page;
    context.fillRect(0, 0, left, height);
    context.fillRect(right, 0, width, height);
    context.globalAlpha = 1;
    context.strokeStyle = palette.accent;
    context.lineWidth = 2;
    context.strokeRect(left, 1, right - left, height - 1);
}

/**
 * Text at the left edge, on a translucent background.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {string} text
 * @param {number} y
 */
export function paintCaption(context, palette, text, y) {
    context.globalAlpha = 0.85;
    context.fillStyle = palette.panel;
    context.fillRect(0, y, context.measureText(text).width + 8, TRACK_HEIGHT - 2);
    context.globalAlpha = 1;
    context.fillStyle = palette.faint;
    context.fillText(text, 4, y + TRACK_HEIGHT / 2 - 0.5);
}

/**
 * @param {Profile} profile
 * @param {[number, number]} range
 */
export function describeRange(profile, range) {
    return range
        .map((bucket) => formatMoment(timeOf(profile, bucket), profile.bucketWidth))
        .join(" – ");
}
