const pad = (value: number) => String(Math.floor(value)).padStart(2, "0");

export const timeOfDay = (seconds: number) => `${pad((seconds % 86400) / 3600)}:${pad((seconds % 3600) / 60)}`;
export const dayOf = (seconds: number) => Math.floor(seconds / 86400) + 1;
export const inWords = (seconds: number) => `Day ${dayOf(seconds)}, ${timeOfDay(seconds)}`;
