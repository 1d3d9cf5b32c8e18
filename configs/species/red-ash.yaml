species:
  human: {about: The author's.}
