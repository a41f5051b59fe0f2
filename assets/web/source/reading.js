// Numbers as people type them, read as gcn_core/questions/reading.py does.
// tests/lab/marking_cases.py holds both to the same values.

const LONGEST = 80; // characters
const LARGEST = 1e9;
const [TYPED, MEANT] = ["−–—×·÷⁄。,、[]{}", "---**//...()()"];
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\S/gu;

/** Its message is the name of the words that explain it. */
export class Unreadable extends Error {}

/** @param {string} typed */
export function readNumber(typed) {
  if ([...typed].length > LONGEST) throw new Unreadable("tooLong");
  const plain = typed.replaceAll("²", "^2").replaceAll("³", "^3").normalize("NFKC").toLowerCase();
  const text = [...plain]
    .map((letter) => MEANT[TYPED.indexOf(letter)] ?? letter)
    .join("")
    .replace(/sqrt|根[号號]/g, "√")
    .replaceAll("**", "^")
    .trim()
    .replace(/^[=≈]+/, "");
  const value = evaluate(text.match(TOKEN) ?? []);
  if (!(Math.abs(value) <= LARGEST)) throw new Unreadable("tooGreat");
  return value;
}

/** @param {string[]} waiting Recursive descent, one function for each level of precedence. */
function evaluate(waiting) {
  /** @type {(...wanted: string[]) => string | undefined} */
  const take = (...wanted) => (wanted.includes(waiting[0]) ? waiting.shift() : undefined);
  /** @type {(value: number, isSound?: boolean) => number} */
  const sound = (value, isSound = !Number.isNaN(value)) => {
    if (isSound) return value;
    throw new Unreadable("unreadable");
  };

  /** @returns {number} */
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-"));) value += sign === "+" ? product() : -product();
    return value;
  }

  function product() {
    let value = signed();
    for (let sign; (sign = take("*", "/"));) {
      const other = signed();
      value = sign === "*" ? value * other : sound(value / other, other !== 0);
    }
    return value;
  }

  /** @returns {number} */
  function signed() {
    const sign = take("+", "-");
    if (sign) return sign === "+" ? signed() : -signed();
    let value = power();
    while (["√", "("].includes(waiting[0])) value *= power(); // so 1/2√3 is 1/(2√3), as on paper
    return take("%") ? value / 100 : value;
  }

  function power() {
    const base = atom();
    if (!take("^")) return base;
    const exponent = signed();
    const value = sound(sound(base ** exponent), base !== 0 || exponent >= 0);
    if (!Number.isFinite(value)) throw new Unreadable("tooGreat");
    return value;
  }

  /** @returns {number} */
  function atom() {
    if (take("√")) return sound(Math.sqrt(atom()));
    return take("(") ? sound(sum(), Boolean(take(")"))) : sound(Number(waiting.shift()));
  }

  return sound(sum(), !waiting.length);
}
