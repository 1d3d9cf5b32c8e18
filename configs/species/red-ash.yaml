# Species, as defaults for a fighter's keys. "Later edition" is Chris A Jokinen's Red Ash World
# Engine (redash.org); its figures are under CC BY-SA 3.0
# (https://creativecommons.org/licenses/by-sa/3.0/). They are given unscaled, and a lead of 19
# points never misses, so `redash check` a fight between species of different sizes. Our own
# creatures stay within a few points of a human.

species:
  pixie:
    {about: "Later edition (CC BY-SA 3.0). We infer its size.", size: -2, reach: 23, step: 23,
     land_speed: 7, air_speed: 8, weight: 1, ego: 4, abilities: {coordination: 110, strength: 72,
     agility: 120, health: 88, power: 106}}
  kobold:
    {about: "Later edition (CC BY-SA 3.0). We infer its size.", size: -1, reach: 45, step: 45,
     weight: 39, abilities: {coordination: 106, strength: 88, agility: 112, health: 94}}
  gnome:
    {about: "Later edition (CC BY-SA 3.0).", size: -1, reach: 52, step: 52, weight: 36,
     abilities: {coordination: 104, strength: 86, health: 92, focus: 96, power: 96, awareness: 98}}
  human:
    {about: "Later edition (CC BY-SA 3.0). The keys' defaults."}
  elf:
    {about: "Later edition (CC BY-SA 3.0). We infer its size.", weight: 69,
     abilities: {strength: 104, agility: 102, power: 96, awareness: 102}}
  dwarf:
    {about: "Later edition (CC BY-SA 3.0).", reach: 75, step: 75, weight: 119, ego: 4,
     abilities: {agility: 98, health: 104, power: 96, awareness: 98}}
  orc:
    {about: "Later edition (CC BY-SA 3.0).", weight: 108, abilities: {strength: 106, agility: 102}}
  lacerian:
    {about: "Later edition (CC BY-SA 3.0).", reach: 83, step: 83, weight: 107, natural_armour: 4,
     abilities: {coordination: 98, strength: 102, agility: 95, focus: 98, power: 90}}
  draconian:
    {about: "Later edition (CC BY-SA 3.0).", land_speed: 5, air_speed: 6, weight: 93,
     natural_armour: 3, ego: 2, abilities: {coordination: 98, strength: 102, agility: 98, focus: 98,
     power: 98}}
  centaur:
    {about: "Later edition (CC BY-SA 3.0).", size: 1, land_speed: 9, weight: 388,
     abilities: {coordination: 94, strength: 112, agility: 88, health: 108, power: 96,
     awareness: 102}}
  minotaur:
    {about: "Later edition (CC BY-SA 3.0).", size: 1, reach: 180, step: 180, land_speed: 5,
     weight: 599, natural_armour: 6, abilities: {coordination: 94, strength: 112, agility: 88,
     health: 106, focus: 98, awareness: 95}}
  ogre:
    {about: "Later edition (CC BY-SA 3.0).", size: 1, reach: 170, step: 170, land_speed: 5,
     weight: 712, abilities: {coordination: 92, strength: 130, agility: 88, health: 104, focus: 98,
     power: 96, identity: 98}}
  troll:
    {about: "Later edition (CC BY-SA 3.0).", size: 1, reach: 180, step: 180, land_speed: 5,
     weight: 456, abilities: {coordination: 84, strength: 112, agility: 80, health: 98, focus: 90,
     power: 90, awareness: 98, identity: 90}}
  dryad:
    {about: "Later edition (CC BY-SA 3.0).", size: 4, reach: 430, step: 430, land_speed: 4,
     weight: 9920, natural_armour: 10, gaping_maw: true, abilities: {coordination: 80,
     strength: 155, agility: 54, health: 140, focus: 90, power: 110, awareness: 110, identity: 90}}
  wasp:
    {about: "Our own.", size: -3, reach: 30, step: 10, air_speed: 20, weight: 1, life_points: 20,
     weapon: sting, abilities: {strength: 60, agility: 104}}
  goblin:
    {about: "Our own.", size: -1, reach: 60, step: 60, land_speed: 8, weight: 35,
     abilities: {coordination: 101, strength: 90, agility: 103, health: 90}}
  wolf:
    {about: "Our own.", size: -1, reach: 60, land_speed: 10, weight: 45, natural_armour: 4,
     classless: true, weapon: bite, abilities: {strength: 90, agility: 102}}
  harpy:
    {about: "Our own.", land_speed: 4, air_speed: 10, weight: 45, natural_armour: 4,
     classless: true, weapon: claws, abilities: {strength: 94, agility: 102}}
  giant:
    {about: "Our own.", size: 2, reach: 260, step: 220, land_speed: 4, weight: 1400,
     natural_armour: 8, abilities: {coordination: 96, strength: 136, agility: 93, health: 125}}
  wyrm:
    {about: "Our own.", size: 3, reach: 250, step: 150, land_speed: 4, weight: 900,
     natural_armour: 14, gaping_maw: true, weapon: bite, abilities: {coordination: 98,
     strength: 112, agility: 95, health: 120}}
