# Tasks for Larkmead, written by a language model. No request here is one that the local rules can read.
errands:
  - errand: {resident: samir, text: "Elena looks worn out. Could you get some coffee to her?", steps: [{kind: deliver, item: coffee, person: elena}]}
  - errand: {resident: maya, text: "Noah has been waiting for a parcel all week; see that he gets it.", steps: [{kind: deliver, item: parcel, person: noah}]}
  - errand: {resident: noah, text: "Somebody ought to have a stroll down by the pier. Would you?", steps: [{kind: visit, place: waterfront}]}
  - errand: {resident: elena, text: "Tove seems lonely, so have a word with her.", steps: [{kind: meet, person: tove}]}
  - errand: {resident: tove, text: "I am parched and sleepy. A coffee would save my life.", steps: [{kind: deliver, item: coffee, person: asker}]}
  - errand: {resident: samir, text: "Before you catch up with Maya, swing by the greenhouse.", steps: [{kind: visit, place: conservatory}, {kind: meet, person: maya}]}
  - errand: {resident: maya, text: "The teacher could do with a coffee, if you can spare one.", steps: [{kind: deliver, item: coffee, person: noah}]}
  - errand: {resident: noah, text: "Head for the fountain rather than the park, please.", steps: [{kind: visit, place: plaza}]}
  - errand: {resident: elena, text: "I wonder what state the bookshelf is in. Find out?", steps: [{kind: inspect, thing: bookshelf}]}
  - errand: {resident: tove, text: "Samir needs coffee, and once he has it the gardens deserve a visit.", steps: [{kind: deliver, item: coffee, person: samir}, {kind: visit, place: garden}]}
meetings:
  - errand: {resident: maya, text: "Round up Noah and Elena at the park an hour from now.", steps: [{kind: invite, place: park, guests: [noah, elena], minutes: 60}]}
  - errand: {resident: samir, text: "See whether Tove fancies joining you by the fountain at 10:00.", steps: [{kind: invite, place: plaza, guests: [tove], at: "10:00"}]}
  - errand: {resident: elena, text: "It would be lovely if Maya and Samir came to the gardens at 10:30.", steps: [{kind: invite, place: garden, guests: [maya, samir], at: "10:30"}]}
  - errand: {resident: noah, text: "Get Samir down to the pier in 45 minutes or so.", steps: [{kind: invite, place: waterfront, guests: [samir], minutes: 45}]}
  - errand: {resident: tove, text: "Host a little do at the cafe at 11:00, with Noah, Elena and Samir.", steps: [{kind: invite, place: cafe, guests: [noah, elena, samir], at: "11:00"}]}
  - errand: {resident: maya, text: "Tove should see the greenhouse with you at 09:30. Ask her along.", steps: [{kind: invite, place: conservatory, guests: [tove], at: "09:30"}]}
  - errand: {resident: samir, text: "Have Elena and Noah turn up at the market in 90 minutes.", steps: [{kind: invite, place: market, guests: [elena, noah], minutes: 90}]}
  - errand: {resident: elena, text: "The painter and you are overdue a get-together. Say the park, 10:00?", steps: [{kind: invite, place: park, guests: [tove], at: "10:00"}]}
  - errand: {resident: noah, text: "Call Maya and Tove together on the square for 11:15.", steps: [{kind: invite, place: plaza, guests: [maya, tove], at: "11:15"}]}
  - errand: {resident: tove, text: "Arrange for Maya to come round to the shop in an hour.", steps: [{kind: invite, place: shop, guests: [maya], minutes: 60}]}
recall:
  - recall: {resident: maya, text: &key The spare key is under the blue flowerpot., question: "I am locked out. How can I get in?", others: [&ferry The ferry now leaves at half past six., &dog A brown dog is missing from the farm., &choir The choir needs a new tenor.]}
  - recall: {resident: samir, text: *ferry, question: "When can I catch a boat?", others: [*key, *dog, *choir]}
  - recall: {resident: elena, text: *dog, question: "Has anybody lost a pet?", others: [*key, *ferry, *choir]}
  - recall: {resident: noah, text: *choir, question: "I like to sing. Could anyone use me?", others: [*key, *ferry, *dog]}
  - recall: {resident: tove, text: &bridge The old bridge is shut for repairs., question: "Is the old bridge open?", others: [&honey Honey is half price on Friday., &comet A comet will show after dark., &bike Someone is selling a red bicycle.]}
  - recall: {resident: maya, text: *honey, question: "Is anything sweet going cheap?", others: [*bridge, *comet, *bike]}
  - recall: {resident: samir, text: *comet, question: "Is there a reason to look at the sky tonight?", others: [*bridge, *honey, *bike]}
  - recall: {resident: elena, text: *bike, question: "Who is selling a bicycle?", others: [*bridge, *honey, *comet]}
  - recall: {resident: noah, text: &well The well water is unsafe to drink., question: "Should I fill my bottle in the village?", others: [*key, *honey, *dog]}
  - recall: {resident: tove, text: &doctor The doctor comes only on Mondays., question: "I feel ill. When can I be seen?", others: [*ferry, *comet, *well]}
# Samir and Tove are left out: on some days their routines meet too few others, whatever their minds do.
news:
  - news: {resident: maya, text: *well}
  - news: {resident: noah, text: *bridge}
  - news: {resident: elena, text: *dog}
  - news: {resident: noah, text: *comet}
  - news: {resident: maya, text: *doctor}
  - news: {resident: maya, text: *ferry}
  - news: {resident: elena, text: *honey}
  - news: {resident: elena, text: *choir}
  - news: {resident: noah, text: A storm is due tonight.}
  - news: {resident: elena, text: The mayor has resigned.}
