// Charts. Chart.js itself is fetched only when the first one is shown.

export * from "./Bars";
export * from "./Curves";
export * from "./HeatMap";
export * from "./Histogram";
export { seriesColor, type Series } from "./Plot";
