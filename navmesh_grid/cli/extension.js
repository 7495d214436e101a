// navmesh_grid for Tiled. `navmesh-grid install-extension` writes this file, and fills in SETUP.
// It only runs that command and shows the answers.
(function () {
    const SETUP = null;
    const LEFT_BUTTON = 1;
    const MAGENTA = 0xffe000e0;

    function run(command, map, rest) {
        const process = new Process();
        process.workingDirectory = SETUP.folder;
        const args = ["-m", "navmesh_grid.cli", command, map.fileName, "--json"];
        try {
            process.exec(SETUP.python, args.concat(rest, SETUP.flags), false);
            return JSON.parse(process.readStdOut());
        } catch (error) {
            return { error: "navmesh-grid did not answer. Run navmesh-grid install-extension again." };
        } finally {
            process.close();
        }
    }

    function objectIn(group, id) {
        for (let index = 0; index < group.layerCount; index++) {
            const layer = group.layerAt(index);
            const found = layer.isGroupLayer
                ? objectIn(layer, id)
                : layer.isObjectLayer && layer.objects.find((each) => each.id === id);
            if (found) return found;
        }
        return null;
    }

    function select(fileName, problem) {
        const map = tiled.open(fileName);
        const object = objectIn(map, problem.id);
        const middle = map.tileToScreen(problem.cell[0] + 0.5, problem.cell[1] + 0.5);
        if (object) map.selectedObjects = [object];
        else map.selectedArea.set(Qt.rect(problem.cell[0], problem.cell[1], 1, 1));
        tiled.mapEditor.currentMapView.centerOn(middle.x, middle.y);
    }

    function check(map) {
        if (!map.isTileMap) return;
        const fileName = map.fileName;
        const answer = run("check", map, []);
        const result = answer.maps ? answer.maps[0] : answer;
        // Tiled cannot take a line back, so each says which save it is about.
        const heading = FileInfo.fileName(fileName) + ", " + Qt.formatTime(new Date(), "hh:mm:ss");
        const warn = (text, action) => tiled.warn(heading + ": " + text, action);
        const open = () => tiled.open(fileName);
        if (result.error) warn(result.error, open);
        for (const slip of result.slips || []) warn(slip, open);
        for (const problem of result.problems || []) {
            warn(problem.message + (problem.why ? ". " + problem.why.sentence : ""), () => select(fileName, problem));
        }
    }

    function dotOf(map) {
        const width = map.tileWidth;
        const height = map.tileHeight;
        const image = new Image(width, height, Image.Format_ARGB32);
        image.fill(0);
        for (let y = 0; y < height; y++) {
            for (let x = 0; x < width; x++) {
                const distance = Math.hypot(x + 0.5 - width / 2, y + 0.5 - height / 2);
                if (distance < Math.min(width, height) / 3) image.setPixel(x, y, MAGENTA);
            }
        }
        const tile = new Tileset("navmesh_grid").addTile();
        tile.setImage(image);
        return tile;
    }

    function previewOf(map, cells) {
        const preview = new TileMap();
        const shape = ["orientation", "tileWidth", "tileHeight", "width", "height", "infinite"];
        for (const name of shape.concat("hexSideLength", "staggerAxis", "staggerIndex")) {
            preview[name] = map[name];
        }
        const layer = new TileLayer();
        const edit = layer.edit();
        const dot = dotOf(map);
        for (const cell of cells) edit.setTile(cell[0], cell[1], dot);
        edit.apply();
        preview.addLayer(layer);
        return preview;
    }

    let start = null;

    tiled.assetSaved.connect(check);
    tiled.registerTool("NavmeshGridPath", {
        name: "Path",
        deactivated() {
            start = null;
        },
        mousePressed(button, x, y) {
            if (button !== LEFT_BUTTON) return;
            const map = tiled.activeAsset;
            const point = map.screenToTile(x, y);
            const cell = [Math.floor(point.x), Math.floor(point.y)];
            if (!start) {
                start = cell;
                this.preview = previewOf(map, [cell]);
                this.statusInfo = "Now click the goal.";
                return;
            }
            const answer = run("path", map, [start.join(), cell.join()]);
            if (answer.error) tiled.warn(answer.error, () => {});
            this.preview = previewOf(map, answer.reached ? answer.cells : [start, cell]);
            this.statusInfo = (answer.summary || "See Issues") + (map.modified ? " (as last saved)" : "");
            start = null;
        },
        // Without this, Tiled would replace the answer as soon as the mouse moved.
        updateStatusInfo() {},
    });
})();
