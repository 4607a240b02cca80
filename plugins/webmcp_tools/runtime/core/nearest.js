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
  return known
    .map(candidate => {
      const own = [...fragments(candidate)];
      return {
        candidate,
        likeness: own.filter(each => wanted.has(each)).length / (own.length + wanted.size)
      };
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}
