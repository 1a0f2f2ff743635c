// The renderer and its lights, which follow the camera so that every view is lit alike.
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Scene,
  Vector3,
  WebGLRenderer,
  type Camera,
  type Object3D,
} from "three";

const BACKGROUND = "#c9ced6";

export class Studio {
  private readonly renderer = new WebGLRenderer({ antialias: true });
  private readonly scene = new Scene();
  private readonly lamps = [
    { light: new DirectionalLight("#fff6ea", 2.2), inView: new Vector3(-0.6, 0.8, 0.8) },
    { light: new DirectionalLight("#dfe8ff", 0.9), inView: new Vector3(1, 0.2, -0.3) },
  ];

  constructor(sizePx: number) {
    this.renderer.setSize(sizePx, sizePx);
    this.scene.background = new Color(BACKGROUND);
    this.scene.add(new HemisphereLight("#ffffff", "#606470", 1.1), ...this.lamps.map((lamp) => lamp.light));
  }

  /** The canvas holds the picture until the next call. */
  photograph(subject: Object3D, camera: Camera): HTMLCanvasElement {
    for (const { light, inView } of this.lamps) light.position.copy(inView).applyQuaternion(camera.quaternion);
    this.scene.add(subject);
    this.renderer.render(this.scene, camera);
    this.scene.remove(subject);
    return this.renderer.domElement;
  }
}
