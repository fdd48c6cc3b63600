"""Invented events, each as a first report, another outlet's rewrite of it, and a later development."""

from typing import NamedTuple

from stories.membership import group_articles


class Report(NamedTuple):
    title: str
    text: str


class Saga(NamedTuple):
    first: Report
    rewrite: Report
    development: Report


BRIDGE = Saga(
    Report(
        "Harbour bridge closed after cargo ship strikes pier",
        "The Kelmouth harbour bridge was closed on Tuesday after a cargo ship struck one of its piers in"
        " thick fog. Nobody was hurt, the port authority said. The ship, the Northern Tern, was carrying"
        " 4,000 tonnes of timber. Engineers are inspecting the pier for cracks. About 30,000 vehicles cross"
        " the bridge each day, and drivers face a long diversion through Aldwick.",
    ),
    Report(
        "Kelmouth bridge shut as freighter hits support",
        "A freighter hit a support of the harbour bridge in Kelmouth on Tuesday, forcing officials to shut"
        " the crossing. There were no injuries in the collision, which happened in dense fog, according to"
        " the port authority. The Northern Tern had 4,000 tonnes of timber on board. Motorists are being"
        " diverted through Aldwick while engineers check the structure for damage.",
    ),
    Report(
        "Captain arrested over Kelmouth bridge crash",
        "Police have arrested the captain of the cargo ship that struck the Kelmouth harbour bridge."
        " Anders Molvik, 54, failed a breath test and is suspected of switching off the radar, detectives"
        " said. He will appear before magistrates on Friday. The Northern Tern struck a pier in thick fog"
        " on Tuesday. The bridge remains closed, and drivers face a diversion through Aldwick.",
    ),
)
FIRE = Saga(
    Report(
        "Fire breaks out at Dunmarrow paper mill",
        "A large fire broke out at the Dunmarrow paper mill on Monday night, sending smoke across the town."
        " Around 80 firefighters were sent to the mill on Weir Road. Residents were told to keep their"
        " windows closed. Two workers are missing, the fire service said. The cause is not known.",
    ),
    Report(
        "Crews battle huge blaze at paper mill in Dunmarrow",
        "Some 80 firefighters have been tackling a huge blaze at a paper mill in Dunmarrow. Flames took hold"
        " at the Weir Road site late on Monday and two employees remain unaccounted for. People living"
        " nearby have been urged to shut their windows because of the smoke. It is unclear how it started.",
    ),
    Report(
        "Two workers found dead after Dunmarrow mill fire",
        "The bodies of two workers have been found in the ruins of the Dunmarrow paper mill. Search teams"
        " with dogs recovered them from a collapsed boiler room, and their families have been informed."
        " The fire broke out at the mill on Weir Road on Monday night. Around 80 firefighters were sent.",
    ),
)
MINISTER = Saga(
    Report(
        "Transport minister accused of hiding rail contract gifts",
        "Transport minister Odile Varrance has been accused of hiding gifts from a company that won a rail"
        " contract. Leaked emails show that Tessel Rail paid for two holidays before it was given the"
        " 900 million contract. Varrance denies breaking any rules. The opposition has demanded an inquiry.",
    ),
    Report(
        "Varrance under pressure over undeclared holidays from rail firm",
        "Odile Varrance, the transport minister, is facing claims that she failed to declare gifts from"
        " Tessel Rail. The firm funded two holidays for her ahead of securing a contract worth 900 million,"
        " according to leaked emails. Opposition parties want an inquiry, but she insists no rules were"
        " broken.",
    ),
    Report(
        "Varrance resigns as transport minister",
        "Odile Varrance resigned as transport minister on Thursday, saying the row over gifts had become a"
        " distraction. The prime minister named Piet Halloran as her successor and suspended the rail"
        " contract. Leaked emails showed that Tessel Rail paid for two holidays before it was given the"
        " 900 million contract.",
    ),
)
TAKEOVER = Saga(
    Report(
        "Brindle Foods offers 2.4 billion for Oakhaven Dairies",
        "Brindle Foods has offered 2.4 billion to buy Oakhaven Dairies, the country's largest cheese maker."
        " The offer values each Oakhaven share at 310 pence. Oakhaven's board said it would study the"
        " proposal. Its shares rose 18 percent. Unions fear that some of the 6,000 jobs could be lost.",
    ),
    Report(
        "Oakhaven shares soar on Brindle takeover bid",
        "Shares in Oakhaven Dairies jumped 18 percent after Brindle Foods made a takeover bid worth"
        " 2.4 billion. Directors of the cheese maker, the biggest in the country, are considering the"
        " approach, pitched at 310 pence a share. Unions voiced concern for its 6,000 staff.",
    ),
    Report(
        "Oakhaven rejects Brindle offer and agrees rival deal",
        "Oakhaven Dairies has rejected the offer from Brindle Foods and agreed to merge with the Danish"
        " cooperative Nordmelk instead. Nordmelk will pay 365 pence a share and has guaranteed every factory"
        " for five years. Brindle had offered 2.4 billion, or 310 pence a share, for the cheese maker.",
    ),
)
STRIKE = Saga(
    Report(
        "Ferry crews begin strike over pay",
        "Crews on the Skerrow island ferries began a strike over pay on Monday, leaving thousands of"
        " passengers stranded. The Seafarers' Guild wants a rise of 7 percent, and Skerrow Lines has offered"
        " 3 percent. All sailings from Port Ansel were cancelled. Shops on the islands warned of shortages.",
    ),
    Report(
        "Thousands stranded as Skerrow ferry workers walk out",
        "Thousands of travellers were stranded on Monday when Skerrow ferry workers walked out in a dispute"
        " about wages. No boats left Port Ansel. Skerrow Lines is offering 3 percent, well short of the"
        " 7 percent sought by the Seafarers' Guild. Island shopkeepers say that supplies may run low.",
    ),
    Report(
        "Skerrow ferry strike called off after pay deal",
        "The Skerrow ferry strike has been called off after overnight talks ended in a deal. Crews voted to"
        " accept 5.5 percent and an extra week of leave, the Seafarers' Guild announced. Sailings from Port"
        " Ansel will resume at dawn on Thursday. The strike over pay left thousands of passengers stranded.",
    ),
)
WALKER = Saga(
    Report(
        "Search for schoolboy missing on Carrow Moor",
        "Rescuers are searching Carrow Moor for a schoolboy who went missing during a hike on Saturday."
        " Tobin Ashgrove, 12, was last seen near Raven Tarn at about three o'clock. More than 100 volunteers"
        " and a helicopter have joined the search. Snow is forecast for the moor overnight.",
    ),
    Report(
        "Volunteers comb Carrow Moor for lost boy, 12",
        "Over 100 volunteers are combing Carrow Moor for Tobin Ashgrove, a 12-year-old who vanished while"
        " hiking on Saturday. The last sighting of the boy was close to Raven Tarn in mid-afternoon."
        " A helicopter is helping rescuers, who expect snow during the night.",
    ),
    Report(
        "Missing schoolboy found alive on Carrow Moor",
        "The schoolboy missing on Carrow Moor has been found alive in a shepherd's hut. Tobin Ashgrove was"
        " flown to hospital with mild hypothermia and has been reunited with his parents. A farmer heard him"
        " whistling at sunrise. More than 100 volunteers had joined the search near Raven Tarn.",
    ),
)
SAGAS = [BRIDGE, FIRE, MINISTER, TAKEOVER, STRIKE, WALKER]


def revise(article, report):
    article.title, article.text, article.analysis_version = *report, 0
    article.save()
    group_articles([article])
