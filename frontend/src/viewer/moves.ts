/** The keys with which a person walks, and the sentence that each stands for. */

export const MOVES: Record<string, string> = {
  w: "move forward 0.5 m",
  s: "move back 0.5 m",
  a: "turn left 30 degrees",
  d: "turn right 30 degrees",
  r: "look up 15 degrees",
  v: "look down 15 degrees",
};
