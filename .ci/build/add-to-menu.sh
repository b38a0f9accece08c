#!/bin/sh
# Adds Telling Blow, with its icon, to your desktop's menu of applications. Run it again if you move this folder.
set -eu
folder="$(cd "$(dirname "$0")" && pwd)"
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
quoted="$(printf %s "$folder" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')"

mkdir -p "$menu"
cat >"$menu/telling-blow.desktop" <<END
[Desktop Entry]
Type=Application
Name=Telling Blow
Comment=A tabletop skirmish wargame
Exec="$quoted/Telling Blow"
Icon=$folder/icon.png
Categories=Game;StrategyGame;
StartupWMClass=Telling Blow
END
echo "Wrote $menu/telling-blow.desktop. Delete it to take the game out of the menu."
