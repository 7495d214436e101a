// Runs inside Tiled. It loads the extension with a `tiled` that also keeps what it is told, saves
// the map, follows each warning, clicks twice with the tool, and writes down what came of that.
const SCRIPT = null, RESULT = null, CLICKS = null;
const warnings = [];
let tool = null;
const spy = {
    warn(text, action) {
        warnings.push({ text: text, action: action });
        tiled.warn(text, action);
    },
    registerTool(name, given) {
        tool = given;
        tiled.registerTool(name, given);
    },
    open: (fileName) => tiled.open(fileName),
    assetSaved: tiled.assetSaved,
    get activeAsset() { return tiled.activeAsset; },
    get mapEditor() { return tiled.mapEditor; },
};
const source = new TextFile(SCRIPT);
new Function("tiled", source.readAll())(spy);

function play(map) {
    tiled.trigger("Save");
    const issues = warnings.map((each) => {
        map.selectedObjects = [];
        each.action();
        return [each.text, Array.from(map.selectedObjects).map((object) => object.name)];
    });
    const shown = {};
    for (const [x, y] of CLICKS) tool.mousePressed.call(shown, 1, x, y);
    const cells = [];
    for (let y = 0; y < map.height; y++) {
        for (let x = 0; x < map.width; x++) {
            if (shown.preview.layerAt(0).tileAt(x, y)) cells.push([x, y]);
        }
    }
    return { issues: issues, cells: cells, status: shown.statusInfo };
}

let hasPlayed = false;
tiled.activeAssetChanged.connect((map) => {
    if (!map || hasPlayed) return;
    hasPlayed = true;
    Qt.callLater(() => {
        let result;
        try {
            result = play(map);
        } catch (error) {
            result = { error: String(error) };
        }
        const file = new TextFile(RESULT, TextFile.WriteOnly);
        file.write(JSON.stringify(result));
        file.commit();
    });
});
