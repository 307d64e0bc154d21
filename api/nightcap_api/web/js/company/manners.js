// What each kind of Homie says, in the order of their faces. `#` is a person's name.

/** @typedef {"gain" | "loss" | "lead" | "passed" | "won" | "lost"} Occasion */

/** @type {Record<Occasion, string[]>[]} */
export const MANNERS = [
  // The dreamer.
  {
    gain: ["I saw this in a dream.", "Oh, that's nice. Is it mine?", "The stars are kind tonight."],
    loss: ["Easy come, easy go.", "I never really owned it anyway.", "It will drift back to me."],
    lead: ["Am I in front? How peaceful.", "Lovely view from up here.", "I just floated up."],
    passed: ["After you, #.", "Fly, #, fly.", "I was only keeping it warm, #."],
    won: ["Nobody wake me.", "Oh, was that a contest?"],
    lost: ["I had a lovely time, #.", "In my head, I won."],
  },
  // The old regular.
  {
    gain: [
      "That's how we did it in my day.",
      "Still got it.",
      "Forty years at this bar, you know.",
    ],
    loss: ["They've changed the rules again.", "Outrageous!", "I shall write to the brewery."],
    lead: ["Order is restored.", "Age before beauty.", "Back in my usual seat."],
    passed: ["That's my seat, #.", "No respect, that #.", "Beginner's luck, #."],
    won: ["Put it on a brass plaque.", "Experience always tells."],
    lost: ["It was a better game in my day.", "Not bad, #. For a youngster."],
  },
  // The know-all.
  {
    gain: ["Exactly as I worked it out.", "It's only arithmetic.", "Do take notes."],
    loss: [
      "That was most unlikely.",
      "I must have dropped a decimal.",
      "Right move, wrong result.",
    ],
    lead: ["My chart predicted this.", "The figures speak for themselves.", "First, as forecast."],
    passed: ["A rounding error, #.", "Show your working, #.", "Enjoy the outlier, #."],
    won: ["Which was to be proved.", "I'll be publishing this."],
    lost: ["The sample was too small.", "On paper I beat you, #."],
  },
  // The charmer.
  {
    gain: ["Don't mind if I do.", "Luck and I go way back.", "I make it look easy."],
    loss: ["All part of the act.", "I meant to do that.", "Still the best-looking one here."],
    lead: ["Miss me?", "No autographs, please.", "The crown suits me, don't you think?"],
    passed: ["I let you have that, #.", "Flirting with danger, #.", "See you in a minute, #."],
    won: ["You've been a wonderful audience.", "Drinks are on... somebody else."],
    lost: ["Best of three, #?", "I only came for the company."],
  },
  // The sleepyhead.
  {
    gain: ["Hm? Did I do something?", "I could do this in my sleep. I am.", "Points. Good. Night."],
    loss: ["I only shut my eyes for a second.", "Who turned the lights on?", "Five more minutes."],
    lead: ["Wake me if that changes.", "Does the leader get a pillow?", "First? How tiring."],
    passed: ["Keep it down, #.", "You carry on, #.", "Was that # going past?"],
    won: ["Now can we go to bed?", "I won? I missed it."],
    lost: ["Well done, #. Zzz.", "Oh good, it's over."],
  },
  // The loudmouth.
  {
    gain: ["Get in!", "Did everyone see that?", "Somebody stop me!"],
    loss: ["Nooooo!", "I've been robbed!", "Referee!"],
    lead: ["Make way, make way!", "Top of the table, thank you!", "Eat my dust!"],
    passed: ["Oi, #! Come back here!", "This isn't over, #!", "I'm right behind you, #!"],
    won: ["Champion! Champion!", "Carry me out on your shoulders!"],
    lost: ["Rematch, #! Right now!", "I want a recount!"],
  },
];
