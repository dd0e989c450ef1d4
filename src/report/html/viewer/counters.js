// The charts of the counters. Each is as wide as the time strip, and has its axis and its range.

import { describeCounter, formatCounter, isRate, pointAt } from "./counter-series.js";
import { byId, fill, make, makeDefinitions, prepareCanvas } from "./dom.js";
import { formatMoment } from "./format.js";
import { timeOf } from "./profile.js";
import { paintCaption, paintRange } from "./strip.js";
/** @import { Counter } from "./counter-series.js" */
/** @import { Content } from "./dom.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Strip } from "./strip.js" */

const PLOT_HEIGHT = 56;
/** For a chart of more than three series. */
const TALL_PLOT_HEIGHT = 112;
/** Room for the caption, and for the width of a line at 0. */
const PLOT_MARGINS = { top: 14, bottom: 2 };
/** A limit is drawn if it is under so many times the highest value. */
const NEAR_LIMIT = 3;

/**
 * @typedef {object} Chart
 * @property {Counter[]} series
 * @property {HTMLElement} keys
 * @property {HTMLCanvasElement} canvas
 */

/**
 * The top of a chart's scale.
 * @param {Counter[]} series
 */
function topOf(series) {
    const [values, limits] = [false, true].map((isLimit) =>
        Math.max(0, ...series.flatMap((it) => (it.isLimit === isLimit ? it.highest : []))),
    );
    return limits < NEAR_LIMIT * values ? Math.max(values, limits) : values;
}

/**
 * A rate is drawn as steps, and a level as a line through its readings.
 * @param {Counter} counter
 * @param {number[]} values
 * @returns {[number, number][]} Times and values.
 */
function outlineOf({ time, length }, values) {
    return time.flatMap((end, point) => [
        [end - length[point], values[point]],
        [end, values[point]],
    ]);
}

export class Counters {
    /** @type {Chart[]} */
    #charts = [];
    #cursor = make("div.cursor");
    /** @type {{palette: Palette, range: [number, number]} | undefined} */
    #shown;

    /**
     * @param {Profile} profile
     * @param {Strip} strip
     */
    constructor(profile, strip) {
        this.profile = profile;
        const all = profile.counters ?? [];
        const figures = [...new Set(all.map(({ chart }) => chart))].map((title) => {
            const canvas = document.createElement("canvas");
            const series = all.filter(({ chart }) => chart === title);
            const chart = { series, canvas, keys: make("ul") };
            strip.selectIn(canvas, (event) => this.#about(chart, event.offsetX));
            this.#charts.push(chart);
            return make("figure", make("figcaption", make("b", title), chart.keys), canvas);
        });
        const box = make("div.charts", ...figures, this.#cursor);
        box.onpointermove = ({ clientX }) =>
            (this.#cursor.style.left = `${clientX - box.getBoundingClientRect().left}px`);
        fill(byId("counters"), box);
        window.addEventListener("resize", () => this.#paintAll());
    }

    /**
     * @param {Palette} palette
     * @param {[number, number]} range In buckets.
     */
    show(palette, range) {
        this.#shown = { palette, range };
        const from = timeOf(this.profile, range[0]);
        // The last reading comes a moment after the end.
        const to = range[1] < this.profile.buckets ? timeOf(this.profile, range[1]) : Infinity;
        for (const { series, keys } of this.#charts) {
            const items = series.map((counter, index) => {
                const dot = make("i.dot");
                dot.style.background = colourOf(palette, counter, index);
                const value = describeCounter(counter, from, to) || "not known";
                return make("li", dot, make("span.faint", `${counter.name} `), value);
            });
            fill(keys, ...items);
        }
        this.#paintAll();
    }

    #paintAll() {
        if (!this.#shown || byId("counters").hidden) return;
        for (const chart of this.#charts)
            this.#paint(chart, this.#shown.palette, this.#shown.range);
    }

    /**
     * @param {Chart} chart
     * @param {Palette} palette
     * @param {[number, number]} range
     */
    #paint({ series, canvas }, palette, range) {
        const { origin, buckets, bucketWidth } = this.profile;
        const width = byId("strip").clientWidth;
        const height = series.length > 3 ? TALL_PLOT_HEIGHT : PLOT_HEIGHT;
        canvas.style.width = `${width}px`;
        const context = prepareCanvas(canvas, height);
        context.fillStyle = palette.panel;
        context.fillRect(0, 0, width, height);
        const top = topOf(series);
        const floor = height - PLOT_MARGINS.bottom;
        /** @param {[number, number][]} outline */
        const trace = (outline) => {
            context.beginPath();
            for (const [time, value] of outline)
                context.lineTo(
                    ((time - origin) * width) / (buckets * bucketWidth),
                    floor - ((floor - PLOT_MARGINS.top) * value) / (top || 1),
                );
        };
        context.lineWidth = 1.5;
        context.lineJoin = context.lineCap = "round";
        for (const [index, counter] of [...series.entries()].reverse()) {
            if (counter.isLimit && Math.max(...counter.highest) > top) continue;
            context.strokeStyle = context.fillStyle = colourOf(palette, counter, index);
            // The shading reaches each bucket's highest reading, which the line may leave out.
            const peaks = outlineOf(counter, counter.highest);
            trace([[peaks[0][0], 0], ...peaks, [peaks[peaks.length - 1][0], 0]]);
            context.globalAlpha = 0.16;
            if (index === 0 || isRate(counter)) context.fill();
            context.globalAlpha = 1;
            context.setLineDash(counter.isLimit ? [5, 4] : []);
            trace(outlineOf(counter, counter.value));
            context.stroke();
        }
        context.setLineDash([]);
        paintRange(context, palette, this.profile, range, height);
        context.font = `10.5px ${palette.fontFamily}`;
        if (top > 0)
            paintCaption(context, palette, `0 to ${formatCounter(top, series[0].unit)}`, 0);
    }

    /**
     * @param {Chart} chart
     * @param {number} x
     * @returns {Content[]}
     */
    #about({ series, canvas }, x) {
        const at = timeOf(this.profile, (x * this.profile.buckets) / canvas.clientWidth);
        const points = series.map((counter) => pointAt(counter, at));
        const first = points.findIndex((point) => point >= 0);
        if (first < 0) return [];
        /** @type {([string, Content] | false)[]} */
        const facts = series.map(({ name, value, highest, unit }, index) => {
            if (points[index] < 0) return false;
            const [text, peak] = [value, highest].map((it) =>
                formatCounter(it[points[index]], unit),
            );
            return [name, text === peak ? text : `${text}, highest ${peak}`];
        });
        const { chart, time, length } = series[first];
        const end = time[points[first]];
        const moments = [end - length[points[first]], end].map((it) => formatMoment(it, 1e8));
        const when = make("span.faint", ` ${[...new Set(moments)].join(" – ")}`);
        return [make("b", chart), when, makeDefinitions(facts)];
    }
}

/**
 * @param {Palette} palette
 * @param {Counter} counter
 * @param {number} index In its chart.
 */
function colourOf(palette, { isLimit }, index) {
    return isLimit ? palette.grew : palette.series[index % palette.series.length];
}
