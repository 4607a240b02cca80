/**
 * How many of these numbers, which are in order, are below a value.
 * @param {number[]} numbers
 * @param {number} value
 */
export function countBelow(numbers, value) {
  let low = 0;
  for (let high = numbers.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
