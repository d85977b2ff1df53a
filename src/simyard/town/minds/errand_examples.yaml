# Requests, the names in them, and their steps, which a model is shown before each request that it reads. They are set
# in no town, so that a model in this process works through them only once.
"run a pie over to Hugo (item: pie; person: hugo)": [{kind: deliver, item: pie, person: hugo}]
"nip down to the mill (place: mill)": [{kind: go_to, place: mill}]
"let Ida know that I lost her key (person: ida)": [{kind: tell, person: ida, text: I lost your key.}]
"it's late, time you were off home": [{kind: go_home}]
"pick up some nails at the forge (item: nails; place: forge)": [{kind: buy, item: nails}]
"see what Hugo thinks of his new hat and get back to me (person: hugo)":
  [{kind: ask, person: hugo, text: "What do you think of your new hat?"}]
"come with me": [{kind: follow, person: me, minutes: none}]
"see you at the dock at 4pm (place: dock)": [{kind: meet, person: me, place: dock, when: 4pm}]
"go and see who's at the mill, and tell me (place: mill)": [{kind: check, place: mill}]
"fetch me a pie, then head home (item: pie)":
  [{for: fetch me a pie, kind: deliver, item: pie, person: me}, {for: head home, kind: go_home}]
"teach me to juggle": [{kind: impossible, word: juggle}]
"round up Ida and Hugo at the inn at six (person: ida, hugo; place: inn)":
  [{kind: invite, guests: [ida, hugo], place: inn, when: six}]
"drop off some nails (item: nails)": [{kind: deliver, item: nails, person: none}]
"go have a chat with Ida (person: ida)": [{kind: talk_to, person: ida}]
"before you go home, stop by the forge (place: forge)": [{kind: go_to, place: forge}, {kind: go_home}]
"check with Ida whether she is well (person: ida)": [{kind: ask, person: ida, text: "Are you well?"}]
"stroll to the inn and hang about there for 5 mins (place: inn)":
  [{for: stroll to the inn, kind: go_to, place: inn}, {for: hang about there for 5 mins, kind: wait, minutes: 5 mins}]
"how busy is the dock? go find out (place: dock)": [{kind: check, place: dock}]
"follow me after you've bought a pie (item: pie)": [{kind: buy, item: pie}, {kind: follow, person: me, minutes: none}]
"throw a party at the dock at 8 (place: dock)": [{kind: invite, guests: [everyone], place: dock, when: "8"}]
"pass a message to Hugo (person: hugo)": [{kind: tell, person: hugo, text: none}]
"stick close to Hugo for an hour (person: hugo)": [{kind: follow, person: hugo, minutes: an hour}]
"get Ida a trumpet (person: ida)": [{kind: deliver, item: trumpet, person: ida}]
"see what's happening at the inn, and say sorry to Hugo (person: hugo; place: inn)":
  - {for: "see what's happening at the inn", kind: check, place: inn}
  - {for: say sorry to Hugo, kind: tell, person: hugo, text: Sorry.}
"Ida is out of nails, can you get her some (item: nails; person: ida)": [{kind: deliver, item: nails, person: ida}]
