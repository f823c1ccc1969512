// The parts of Chart.js that are used. This file is fetched with the first chart.

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);
Chart.register(LineController, LineElement, PointElement, Filler);

export { Chart };
export { color } from "chart.js/helpers";
