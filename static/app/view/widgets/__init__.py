"""Parts of the page that need more than a binding: canvases, long lists, the code editor.

`data-widget="level_list:LevelList shelves"` names a class here, and the part of the model that it
shows. The class is imported and given the `Loop` when its section first comes into view. From then
on, each frame calls its `update` with that part and the palette.
"""
