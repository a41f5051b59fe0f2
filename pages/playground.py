from gcn_lab.export.panel import take_away
from gcn_lab.page import open_page
from gcn_lab.parts import part
from gcn_lab.playground import EXTRA, full_stage

open_page("playground", extra=EXTRA, in_parts=True)
part(full_stage)
part(take_away)
