/* What a CTO costs, from public US wage data. The tool and the calculator both use this module, and
   every figure, source and date that they use is here. */

/** Annual wage in dollars, by percentile. */
export const WAGES = { "25th": 138_060, "50th": 175_140, "75th": 220_730, "90th": 297_510 };

/** Employer's cost in dollars per hour worked. */
export const HOURLY = { total: 87.69, wages: 59.06, paidLeave: 8.42 };

export const SOURCES = [
  {
    name: "BLS Occupational Employment and Wage Statistics",
    date: "May 2025",
    detail: "national, Computer and Information Systems Managers (11-3021)",
    url: "https://www.bls.gov/oes/"
  },
  {
    name: "BLS Employer Costs for Employee Compensation",
    date: "March 2026",
    detail: "table 4, private industry, management, business and financial occupations",
    url: "https://www.bls.gov/ecec/"
  }
];

/** An annual wage already pays for leave, so leave belongs with wages and not with the extras. */
export const LOAD_FACTOR = HOURLY.total / (HOURLY.wages + HOURLY.paidLeave);

/**
 * Which percentiles a company of each size pays. This is our assumption, not a BLS finding.
 * @type {{[band: string]: {label: string, percentiles: (keyof typeof WAGES)[]}}}
 */
export const BANDS = {
  "under-50m": { label: "under $50 million", percentiles: ["25th", "50th"] },
  "50m-to-250m": { label: "$50 million to $250 million", percentiles: ["50th", "75th"] },
  "250m-or-more": { label: "$250 million or more", percentiles: ["75th", "90th"] }
};

const FULL_TIME = { hour: 40, day: 5 };

/**
 * @typedef {object} Input
 * @property {string} revenue_band
 * @property {number} [days_per_week]
 * @property {number} [hours_per_week]
 * @property {number} [quoted_monthly_rate]
 */

/**
 * Whole dollars, such as $1,200 or -$300. Nothing is rounded before this.
 * @param {number} amount
 */
export function dollars(amount) {
  const whole = Math.round(Math.abs(amount));
  return `${whole && Math.sign(amount) === -1 ? "-" : ""}$${whole.toLocaleString("en-US")}`;
}

/** @param {number[]} ends */
export function range(ends) {
  return ends.map(dollars).join(" to ");
}

/**
 * Hours win over days, and zero is a time like any other.
 * @param {Input} input
 */
function timeOf({ hours_per_week: hours, days_per_week: days }) {
  const amount = hours ?? days ?? null;
  if (amount === null) return null;
  const unit = amount === hours ? "hour" : "day";
  return { label: `${amount} ${unit}${amount === 1 ? "" : "s"} a week`, share: amount / FULL_TIME[unit] };
}

/**
 * The annual figures, unrounded. Each range is its low end and its high end.
 * @param {Input} input
 */
export function estimate(input) {
  if (!Object.hasOwn(BANDS, input.revenue_band)) {
    throw new Error(`revenue_band must be one of ${Object.keys(BANDS).join(", ")}.`);
  }
  const band = BANDS[input.revenue_band];
  const fullTime = band.percentiles.map(percentile => WAGES[percentile] * LOAD_FACTOR);
  const time = timeOf(input);
  const monthly = input.quoted_monthly_rate ?? null;
  if (!Number.isFinite((monthly ?? 0) * 12)) throw new Error("quoted_monthly_rate is too large.");
  return {
    band,
    fullTime,
    partTime: time && { label: time.label, cost: fullTime.map(cost => cost * time.share) },
    quote:
      monthly === null
        ? null
        : { monthly, annual: monthly * 12, difference: fullTime.map(cost => cost - monthly * 12) }
  };
}

/**
 * The tool: the estimate as text for an agent.
 * @param {Input} input
 */
export default function reply(input) {
  const { band, fullTime, partTime, quote } = estimate(input);
  return [
    `Full-time CTO, annual revenue ${band.label}: ${range(fullTime)} a year, with benefits and payroll taxes.`,
    partTime && `At ${partTime.label}: ${range(partTime.cost)} a year.`,
    quote &&
      `The quote of ${dollars(quote.monthly)} a month is ${dollars(quote.annual)} a year. ` +
        `Full-time cost less the quote: ${range(quote.difference)} a year (negative: the quote costs more).`,
    `Sources: ${SOURCES.map(({ name, date, detail }) => `${name}, ${date}, ${detail}`).join("; ")}.`,
    `Mapping this revenue band to the ${band.percentiles.join(" to ")} wage percentiles is an assumption.`,
    "This is an estimate: it is neither this site's price nor a quote."
  ]
    .filter(Boolean)
    .join("\n");
}
