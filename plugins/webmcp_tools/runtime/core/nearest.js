// Suggestions for a name that a model got wrong.

/**
 * Single letters count beside pairs, so that a short name with two letters swapped is still near.
 * @param {string} name
 */
function fragments(name) {
  const letters = [...` ${name.slice(0, 200).toLowerCase()} `];
  return new Set(letters.slice(1).flatMap((letter, at) => [letter, letters[at] + letter]));
}

/**
 * @param {string} name
 * @param {string[]} known
 * @param {number} count
 */
export function nearest(name, known, count) {
  const wanted = fragments(name);
  const scored = known.map(candidate => {
    const own = [...fragments(candidate)];
    return { candidate, likeness: own.filter(each => wanted.has(each)).length / (own.length + wanted.size) };
  });
  scored.sort((a, b) => b.likeness - a.likeness);
  return scored.slice(0, count).map(({ candidate }) => candidate);
}

/** @type {(name: string, value: string, known: string[]) => Error} */
export function unknownValue(name, value, known) {
  const near = nearest(value, known, 5).map(each => (each.includes(",") ? JSON.stringify(each) : each));
  const offer = near.length ? `The nearest are: ${near.join(", ")}.` : "There are none.";
  return new Error(`Unknown ${name} "${value.slice(0, 80)}". ${offer} Pick one, or leave "${name}" out.`);
}
