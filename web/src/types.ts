export interface Preset {
  /** As the `scene` attribute takes it: "volcano:lake". */
  name: string;
  help: string;
}

/** A row of a scene's settings table. */
export interface Setting {
  /** "SECTION.KEY", as `set` takes it. */
  name: string;
  value: string;
  unit: string;
  help: string;
  /** What it accepts, in words. */
  range: string;
  type: 'number' | 'whole-number' | 'triple' | 'choice' | 'switch' | 'colour' | 'palette';
  /** The limits of a number. */
  low: number;
  high: number;
  choices: string[];
  /** It also takes the word "auto". */
  automatic: boolean;
  /** Changing it starts the scene again. */
  fixed: boolean;
  /** One of the scene's main controls. */
  prominent: boolean;
}

/** `loading` lasts until the first picture. A scene that is `playing` still rests while nobody can see it. */
export type SceneState = 'loading' | 'playing' | 'paused' | 'failed' | 'destroyed';
