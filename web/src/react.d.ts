// For TSX: `import type {} from 'molten-lava/react'`.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { MoltenScene } from './index.js';

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      /** Any further attribute is a setting. */
      'molten-scene': DetailedHTMLProps<HTMLAttributes<MoltenScene>, MoltenScene> & {
        scene?: string;
        background?: boolean;
        [setting: string]: unknown;
      };
    }
  }
}
