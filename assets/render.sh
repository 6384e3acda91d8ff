#!/bin/sh
# Renders the PNG icons from their SVG sources. Needs rsvg-convert (Debian: librsvg2-bin).
set -eu
cd "$(dirname "$0")"

rsvg-convert -w 512 icon.svg -o icon.png
for source in tray/*.svg; do
  name=${source%.svg}
  rsvg-convert -w 16 "$source" -o "$name.png"
  rsvg-convert -w 32 "$source" -o "$name@2x.png"
  # macOS wants black on transparent, and tints it to suit the menu bar.
  black=$(sed 's/ color="[^"]*"//' "$source")
  echo "$black" | rsvg-convert -w 16 -o "${name}Template.png"
  echo "$black" | rsvg-convert -w 32 -o "${name}Template@2x.png"
done
