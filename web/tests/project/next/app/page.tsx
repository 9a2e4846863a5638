'use client';
import 'molten-lava';
import type {} from 'molten-lava/react';

export default function Page() {
  return <molten-scene scene="volcano:plain" grid="32" dye-grid="32" background />;
}
