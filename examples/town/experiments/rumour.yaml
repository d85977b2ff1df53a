# Does a denial undo a rumour?
#   simyard town experiment examples/town/experiments/rumour.yaml --workers 2
name: A rumour and its denial
residents: 20
hours: 12
seeds: 6
arms:
  control: []
  rumour:
    - &rumour {at: "08:30", tell: [noah, samir], claim: rats, avoid: cafe, text: There are rats in the cafe.}
  denied:
    - *rumour
    - {at: "14:00", claim: rats, stance: denies, announce: Inspectors found the cafe spotless.}
surveys:
  - {id: rats, at: ["13:30", "20:00"], claim: rats, question: "Are there rats in the cafe?", choices: [yes, no, unsure]}
  - {id: news, at: "20:00", claim: rats, question: "What have you heard about the cafe?"}
