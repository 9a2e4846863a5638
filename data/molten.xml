<?xml version="1.0" encoding="UTF-8"?>

<screensaver name="molten" _label="Molten">

  <command arg="--root"/>

  <select id="scene">
    <option id="volcano" _label="Volcano"/>
    <option id="lamp" _label="Lava lamp" arg-set="--scene lamp"/>
  </select>

  <number id="speed" type="slider" arg="--speed %" _label="Speed" _low-label="Slow" _high-label="Fast"
          low="0.25" high="3.0" default="1.0"/>

  <number id="fps" type="slider" arg="--fps %" _label="Frame rate" _low-label="Frugal" _high-label="Smooth"
          low="10" high="60" default="30"/>

  <boolean id="cpu" _label="Leave the graphics card alone" arg-set="--backend cpu"/>

  <_description>
Real-time lava: a volcano seen from above, or a lava lamp.
  </_description>
</screensaver>
