// Every unit and card gets arms of its own, made from its id, so a game needs no pictures.

/** Filled figures on a grid of 24, each with the words of an id that suggest it. */
const charges: [RegExp, string][] = [
  [
    /fire|flame|burn|ember|pyro|blaz|meteor|inferno|cinder|wisp/,
    "M13 1c1 5 7 7.5 7 14a8 8 0 0 1-16 0c0-3 1.5-5 3-6.5.3 2 1 3 2 3.5-.5-4.5 1-8.5 4-11zm-1 13c-1.5 1.5-3 2.5-3 4.2a3 3 0 0 0 6 0c0-1.7-1.5-2.7-3-4.2z",
  ],
  [/frost|^ice|_ice|snow|freez|crystal|gem/, "M7 3h10l5.5 6h-21zM1.5 10.5h6l3 10.5zm7.5 0h6L12 22.5zm7.5 0h6l-9 10.5z"],
  [
    /water|aqua|tid[ae]|blood|poison|toxi|venom|mana|blue|siphon|slime/,
    "M12 1.5c3 5 7.5 8.5 7.5 13.5a7.5 7.5 0 0 1-15 0c0-5 4.5-8.5 7.5-13.5zM7 15a5 5 0 0 0 5 5v-1.6A3.4 3.4 0 0 1 8.6 15z",
  ],
  [/lightning|thunder|spark|shock|bolt|storm|speed|swift|rapid|quick/, "M15 1 4 14h6.5L8.5 23 20 9.5h-6.7z"],
  [
    /leaf|vine|grass|saur|root|nature|seed|sage|thorn|dryad|treant|grove/,
    "M21.5 2.5C9 2 2 9 5 17l10-8.5-12.5 13L4 22.5l3-3.5c9 3.5 15-4 14.5-16.5z",
  ],
  [
    /dark|shadow|(^|_)night|moon|eclipse|doom|curse|witch|void/,
    "M21.5 15A10 10 0 1 1 10 2a8.3 8.3 0 0 0 11.5 13zM17 3l1.2 2.8L21 7l-2.8 1.2L17 11l-1.2-2.8L13 7l2.8-1.2z",
  ],
  [
    /arch(er)?$|bow|arrow|shot|gun|snip|pierc|spear|lance|dexterity|ranged|polearm/,
    "M22 2l-2.5 9-2.5-2.5-8 8 .5 3.5-3 3-1-4.5L1 17.5l3-3 3.5.5 8-8L13 4.5z",
  ],
  [
    /sun|light|holy|divine|radian|paladin/,
    "M7 12a5 5 0 1 0 10 0 5 5 0 1 0-10 0M12 0l2 5.5h-4zm0 24-2-5.5h4zM0 12l5.5-2v4zm24 0-5.5 2v-4zM3.5 3.5 8.8 6 6 8.8zm17 17L15.2 18l2.8-2.8zm0-17L18 8.8 15.2 6zm-17 17L6 15.2 8.8 18z",
  ],
  [
    /heal|heart|life|cleric|regen|mend|vital|will|potion/,
    "M12 21.5C5 16 2 12.5 2 8.5a5.3 5.3 0 0 1 10-2.3 5.3 5.3 0 0 1 10 2.3c0 4-3 7.5-10 13z",
  ],
  [
    /golem|tower|wall|stone|rock|sentinel|bastion|iron|quake|frame|colossus/,
    "M4.5 2H8v2.5h2.3V2h3.4v2.5H16V2h3.5v6L17 10v9h2.5v3H14v-4.5a2 2 0 0 0-4 0V22H4.5v-3H7v-9L4.5 8z",
  ],
  [
    /shield|guard|armou?r|aegis|block|ward|protect|knight|defen|rebound/,
    "M12 1.5 21 4v8c0 5-4 8.5-9 10.5C7 20.5 3 17 3 12V4zm0 3v15c3.5-1.7 6.3-4 6.3-7.5V6.2z",
  ],
  [
    /berserk|axe|rage|troll|cleave|brut|destroy/,
    "M11 1h2v4.5c2.5 0 4-1 5.5-3 4.5 3 4.5 9.5 0 12.5-1.5-2-3-3.5-5.5-3.5V23h-2V11.5c-2.5 0-4 1.5-5.5 3.5C1 12 1 5.5 5.5 2.5c1.5 2 3 3 5.5 3z",
  ],
  [
    /sword|blade|slash|warrior|duel|assassin|strike|slayer|^attack|melee|skeleton/,
    "M22 2l-1 5-9.5 9.5 2 2L12 20l-3-3-3 3v2H2v-4h2l3-3-3-3 1.5-1.5 2 2L17 3z",
  ],
  [
    /hammer|impact|slam|punch|crush|blow|smash|strength|heavy/,
    "M12 1.5 22.5 12 18 16.5l-4-4L4.5 22 2 19.5l9.5-9.5-4-4z",
  ],
  [
    /claw|scratch|lion|fang|bite|combo|beast|tales|katar|boar|spider/,
    "M10 2C8.5 8 6 13 1.5 17 3 11 5.5 6 10 2zm7 0C15 10 11.5 17 5.5 22 8 14 11.5 7.5 17 2zm5.5 4.5C21 13 18 18 13 22c2-6 5-11.5 9.5-15.5z",
  ],
  [
    /eye|sight|crit|focus|arcan|seer|mind/,
    "M.5 12C3.5 7 7.5 4.5 12 4.5S20.5 7 23.5 12c-3 5-7 7.5-11.5 7.5S3.5 17 .5 12zM7 12a5 5 0 1 0 10 0 5 5 0 1 0-10 0zm2.5 0a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0z",
  ],
  [/king|crown|conquer|domin|boss|lord|master|valou?r/, "M1.5 6 7.5 11 12 3l4.5 8 6-5L20 17.5H4zM4 19h16v2.5H4z"],
  [
    /wind|wing|air|gale|feather|fly|falk|hornet/,
    "M23 3c-.5 3-2.5 5-6 6h4c-1 2.5-3.5 4-7 4.5h3.5c-2 3-5 4-9.5 3.5l-5 4.5L1.5 20C3 8 11 4.5 23 3z",
  ],
  [
    /mag[ei]|sorcer|star|spell|charm|scepter/,
    "m11 3 2.5 7.5L21 13l-7.5 2.5L11 23l-2.5-7.5L1 13l7.5-2.5zm8.5-2 1 2.5 2.5 1-2.5 1-1 2.5-1-2.5-2.5-1 2.5-1z",
  ],
];

/** The hue that suits each charge, in the same order. */
const hues = [18, 195, 208, 46, 135, 268, 160, 40, 345, 28, 218, 2, 228, 24, 12, 288, 44, 172, 255];

/** The lighter part of a field of 48 by 48. */
const divisions = [
  "M24 0h24v48H24z",
  "M0 0h48v48z",
  "M0 48 24 20l24 28z",
  "M0 0h24v24H0zm24 24h24v24H24z",
  "M0 0h48L0 48h48z",
  "M16 0h16v48H16z",
  "M0 0h48L24 40z",
  "M48 0v14L14 48H0V34L34 0z",
];

function hash(seed: string) {
  let sum = 2166136261;
  for (const letter of seed) sum = Math.imul(sum ^ letter.codePointAt(0)!, 16777619);
  return (sum ^ (sum >>> 15)) >>> 0;
}

export function arms(seed: string) {
  const drawn = hash(seed);
  const suggested = charges.findIndex(([words]) => words.test(seed.toLowerCase()));
  const charge = suggested < 0 ? drawn % charges.length : suggested;
  const hue = hues[charge]! + ((drawn >>> 8) % 49) - 24;
  return {
    charge: charges[charge]![1],
    division: divisions[(drawn >>> 16) % divisions.length]!,
    dark: `hsl(${hue} 58% 29%)`,
    light: `hsl(${hue} 56% 39%)`,
    metal: `hsl(${hue} 90% 94%)`,
  };
}
